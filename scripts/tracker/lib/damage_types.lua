-- The words that damage goes by. Both games' are here, so that either spelling works at any table.
local words = require("tracker.lib.words")

local damage_types = {}

-- translate: none
local FAMILIES = {
  weapon = "physical bludgeoning piercing slashing",
  energy = "acid cold electricity fire force necrotic negative poison positive psychic radiant sonic",
  quality = "magic adamantine cold_iron silver chaotic evil good lawful epic ghost_touch nonlethal precision critical",
  score = "str dex con int wis cha drain",
}

local SYNONYMS = {
  lightning = "electricity",
  thunder = "sonic",
  magical = "magic",
  silvered = "silver",
  weapons = "physical",
  strength = "str",
  dexterity = "dex",
  constitution = "con",
  intelligence = "int",
  wisdom = "wis",
  charisma = "cha",
}

local FAMILY_OF = {}

--- What may follow dice without brackets, as in `2d6 fire`.
---@type string[]
damage_types.BARE = {}

for family, members in pairs(FAMILIES) do
  for word in members:gmatch("%S+") do
    FAMILY_OF[word] = family
    table.insert(damage_types.BARE, word)
  end
end
for word in pairs(SYNONYMS) do
  table.insert(damage_types.BARE, word)
end
table.sort(damage_types.BARE)

-- The words that stand between types.
-- translate: all
local LINKS = { "all", "and", "or", "plus" }
local TYPED = table.move(LINKS, 1, #LINKS, #damage_types.BARE + 1, table.clone(damage_types.BARE))

--- Typed dice or defences, with their types in English.
---@param text string
---@return string
function damage_types.in_english(text)
  return words.in_english(words.dice(text), TYPED)
end

--- The words of a label such as `Slashing, cold iron`, in their one spelling.
---@param label string
---@return string[]
function damage_types.read(label)
  local found = {}
  for word in
    label:lower():gsub("cold[ -]iron", "cold_iron"):gsub("ghost touch", "ghost_touch"):gmatch("[^%s,/+&]+")
  do
    found[#found + 1] = word ~= "and" and word ~= "damage" and (SYNONYMS[word] or word) or nil
  end
  return found
end

--- Nil for a word that neither game has. The table's own are energies.
---@param word string
---@return "weapon"|"energy"|"quality"|"score"|nil
function damage_types.family(word)
  for _, own in ipairs(FAMILY_OF[word] == nil and words.list(settings.damage_types) or {}) do
    if own:lower() == word then
      return "energy"
    end
  end
  return FAMILY_OF[word]
end

--- Refuses a word that is no type, since it would meet no defence and nobody would notice.
---@param word string
function damage_types.check(word)
  if damage_types.family(word) == nil then
    game.refuse(
      '"{word}" is no type of damage.{hint} The setting damage_types adds your own.',
      { word = word, hint = game.suggestion(word, damage_types.BARE) }
    )
  end
end

--- Puts brackets around the types that stand bare, and reads `plus` as a sign.
---@param dice string
---@return string
function damage_types.bracket(dice)
  local marked = dice:gsub("%f[%a][Cc]old [Ii]ron", "cold_iron")
  local pieces = {}
  for outside, label in (marked .. "[]"):gmatch("(.-)(%b[])") do
    table.insert(pieces, (outside:gsub("%f[%w_][%a_]+%f[^%w_]", function(word)
      local lower = word:lower()
      return lower == "plus" and "+" or (FAMILY_OF[lower] or SYNONYMS[lower]) and "[" .. word .. "]" or nil
    end)))
    pieces[#pieces + 1] = label ~= "[]" and label or nil
  end
  return (table.concat(pieces):gsub("%]%s*,?%s*%[", " "))
end

return damage_types
