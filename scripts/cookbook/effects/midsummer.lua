---@type Effect
return {
  name = "Midsummer",
  stacking = "ignore",
  aura = "merry",
}
