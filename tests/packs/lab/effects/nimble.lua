---@type Effect
return {
  name = "Nimble",
  modifiers = { { stat = "armour", type = "dodge", add = 1 }, { stat = "reflex", type = "luck", add = 1 } },
}
