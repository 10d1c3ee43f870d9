---@type Effect
return {
  like = "tracker:affliction",
  name = "Disease",
  icon = "🦠",
  description = "After its onset, calls for a save each day. Two in a row cure it.",
  tags = { "affliction", "disease" },
  fields = { save = "fort", onset = "1d", frequency = "1d", cure = 2 },
}
