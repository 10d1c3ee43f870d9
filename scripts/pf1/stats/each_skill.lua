local bonuses = require("pf1.lib.bonuses")
local sheet = require("pf1.lib.sheet")
local skills = require("pf1.lib.skills")

---@type Stat[]
local definitions = {}

for position, skill in ipairs(skills) do
  local is_physical = skill.ability == "Str" or skill.ability == "Dex"
  definitions[position] = {
    id = skill.id,
    name = skill.name,
    description = "A skill. Type the total from the sheet.",
    tags = { "skill", "rolled" },
    default = 0,
    whole = true,
    groups = { "skills", "checks", is_physical and "physical_skills" or nil },
    formula = sheet.formula(skill.id),
    stacking = bonuses.STACKING,
  }
end

return definitions
