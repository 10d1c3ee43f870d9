---@type Place
return {
  name = "Woods",
  icon = "🌲",
  description = "Dock leaves grow here, among a great many nettles.",
  exits = { "square" },
  -- Add travel_time = "30s", and the way here takes that long.
  fields = { grows = "dock_leaf" },
  on_enter = function(_, character)
    if character:apply("nettle_rash") then
      character:tell("🌿 Ouch! The nettles sting you.")
    end
  end,
}
