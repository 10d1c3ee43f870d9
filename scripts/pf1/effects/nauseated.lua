---@type Effect
return {
  name = "Nauseated",
  icon = "🤮",
  description = "One move action a turn: no attacks, spells or concentration.",
  tags = { "condition" },
  stacking = "strongest",
  blocks = { "attack", "cast" },
  modifiers = { { stat = "aoo", at_most = 0 } },
}
