---@param id string
---@param name string
---@param bonus integer
---@return Effect
local function cover(id, name, bonus)
  return {
    id = id,
    name = name,
    icon = "🧱",
    description = string.format("+%d AC and on Dexterity saves.", bonus),
    tags = { "shelter" },
    stacking = "refresh",
    modifiers = {
      { stat = "ac", add = bonus, type = "cover" },
      { stat = "dex_save", add = bonus, type = "cover" },
    },
  }
end

---@type Effect[]
return {
  cover("half_cover", "Half cover", 2),
  cover("three_quarters_cover", "Three-quarters cover", 5),
  {
    id = "dodging",
    name = "Dodging",
    icon = "💨",
    description = "Is attacked with disadvantage, and has advantage on Dexterity saves.",
    duration = "until start of target",
    ends_on = "cannot_act",
    stacking = "refresh",
    fields = { advantage = "dex_saves", disadvantage = "attackers" },
  },
}
