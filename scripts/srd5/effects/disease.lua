---@type Effect
return {
  like = "tracker:affliction",
  name = "Disease",
  icon = "🦠",
  description = "After its onset, calls for a save each day.",
  tags = { "affliction", "disease" },
  fields = { save = "con", onset = "1d", frequency = "1d" },
}
