-- /effect gives each instance its own name and modifiers.
---@type Effect
return {
  name = "Improvised effect",
  icon = "📝",
  description = "Made up on the spot with /effect.",
  tags = { "defence" },
  stacking = "refresh",
  fields = {
    bonus_dice = "",
    once = false,
    moves_max_hp = false,
    dr = "",
    resist = "",
    immune = "",
    vulnerable = "",
    fast_healing = "",
    regeneration = "",
  },
  on_remove = function(effect, target)
    if effect.moves_max_hp and target.kind == "character" and target.alive then
      target.hp = math.min(target.hp, target:stat("max_hp"))
    end
  end,
}
