---@type Effect
return {
  name = "Volatile Hex",
  bearers = "character",
  tags = { "magic", "debuff" },
  duration = "3 ticks",
  stacking = "refresh",
  on_tick = { damage = 2 },
  on_remove = function(_, _, reason, ending)
    if ending.by and (reason == "cured" or reason == "removed") then
      ending.by:tell("The hex lashes back at {name}.", { name = ending.by })
      ending.by:damage(15)
    end
  end,
}
