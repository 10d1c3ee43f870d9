---@type Place
return {
  name = "Orchard",
  icon = "🌳",
  description = "Old trees, heavy with fruit.",
  exits = { "square" },
  -- Values of your own. commands/gather.lua reads this one.
  fields = { grows = "apple" },
}
