---@type Effect
return {
  name = "Invisible",
  icon = "🫥",
  description = "+2 on attacks against the sighted, who lose their Dex to AC. Half of the hits on it miss.",
  tags = { "condition" },
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = 2, type = "unseen" },
    { stat = "miss_chance", at_least = 50 },
  },
}
