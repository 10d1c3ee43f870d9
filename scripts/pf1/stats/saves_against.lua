-- As `saves_fear`, for other kinds of threat. lib/saves.lua reads the same list.
local bonuses = require("pf1.lib.bonuses")
local saves = require("pf1.lib.saves")

---@type Stat[]
local definitions = {}

for _, tag in ipairs(saves.AGAINST) do
  definitions[#definitions + 1] = tag ~= "fear"
      and {
        id = "saves_" .. tag,
        name = string.format("Saves against %s", (tag:gsub("_", "-"))),
        description = "What is added to a save against an effect with that tag.",
        gives_way = true,
        default = 0,
        whole = true,
        stacking = bonuses.STACKING,
      }
    or nil
end

return definitions
