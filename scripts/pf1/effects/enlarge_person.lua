---@type Effect
return {
  name = "Enlarge Person",
  icon = "⏫",
  description = "One size larger: +2 Str, -2 Dex, and -1 on attacks and AC.",
  tags = { "spell" },
  duration = "1m",
  stacking = "strongest",
  modifiers = {
    { stat = "str", add = 2, type = "size" },
    { stat = "dex", add = -2, type = "size" },
    { stat = "size", add = -1, type = "size" },
  },
}
