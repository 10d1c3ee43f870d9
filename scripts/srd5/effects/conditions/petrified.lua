---@type Effect
return {
  name = "Petrified",
  icon = "🗿",
  description = "Turned to stone: incapacitated, easy to hit, proof against poison, and takes half damage.",
  tags = { "condition", "defence" },
  fields = {
    advantage = "attackers",
    fails = "str_saves dex_saves",
    resist = "all",
    immune = "poison, disease",
  },
  blocks = { "action" },
  implies = { "incapacitated" },
  immune = { "poisoned" },
  modifiers = { { stat = "speed", at_most = 0 } },
  -- Even a plain number is halved: ahead of temporary HP, and once however many the causes.
  priority = 1,
  on_damage = function(_, _, hit)
    if not hit.is_halved and next(hit.types or {}) == nil then
      hit.amount, hit.is_halved = math.floor(hit.amount / 2), true
    end
  end,
}
