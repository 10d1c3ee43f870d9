-- The skills, by the ability that each goes by.
-- translate: none
local NAMES = {
  Str = "Climb, Swim",
  Dex = "Acrobatics, Disable Device, Escape Artist, Fly, Ride, Sleight of Hand, Stealth",
  Int = "Appraise, Craft, Linguistics, Spellcraft, Knowledge (arcana), Knowledge (dungeoneering), "
    .. "Knowledge (engineering), Knowledge (geography), Knowledge (history), Knowledge (local), "
    .. "Knowledge (nature), Knowledge (nobility), Knowledge (planes), Knowledge (religion)",
  Wis = "Heal, Perception, Profession, Sense Motive, Survival",
  Cha = "Bluff, Diplomacy, Disguise, Handle Animal, Intimidate, Perform, Use Magic Device",
}

---@type { id: string, name: string, ability: string }[]
local skills = {}

for ability, names in pairs(NAMES) do
  for name in names:gmatch("[^,%s][^,]*") do
    table.insert(
      skills,
      { id = name:lower():gsub("[()]", ""):gsub(" ", "_"), name = name, ability = ability }
    )
  end
end

table.sort(skills, function(a, b)
  return a.id < b.id
end)

return skills
