-- The labels of a Pathfinder stat block, and when such a word is one.
local labels = require("tracker.lib.import.labels")
local printed = require("tracker.lib.import.printed")

local layout = {}

local SIGNED, SCORE = "[+-]?%s?%d", "[%d-]"

-- translate: none
local INDEX = labels.index({
  { "init", "Init, Initiative", SIGNED },
  { "ac", "AC", "%d" },
  { "touch", "touch, touch AC", "%d" },
  { "flatfooted", "flat-footed, flat-footed AC, FF", "%d" },
  { "hp", "hp", SIGNED },
  { "fort", "Fort, Fortitude", SIGNED },
  { "ref", "Ref, Reflex", SIGNED },
  { "will", "Will", SIGNED },
  { "sr", "SR", "%d" },
  { "speed", "Speed, Spd", "%a*%s?%d" },
  { "str", "Str", SCORE },
  { "dex", "Dex", SCORE },
  { "con", "Con", SCORE },
  { "int", "Int", SCORE },
  { "wis", "Wis", SCORE },
  { "cha", "Cha", SCORE },
  { "bab", "Base Atk, Base Attack, BAB", SIGNED },
  { "cmb", "CMB", "[%d+-]" },
  { "cmd", "CMD", "[%d+-]" },
  { "dr", "DR", "%d" },
  { "resist", "Resist, Resistance, Resistances", "%a+%s%d" },
  { "resist", "Resist" },
  { "immune", "Immune, Immunities" },
  { "weaknesses", "Weaknesses, Weakness" },
  { "defensive", "Defensive Abilities, Defensive Ability" },
  { "senses", "Senses" },
  { "aura", "Aura, Auras" },
  { "melee", "Melee" },
  { "ranged", "Ranged" },
  { "specials", "Special Attacks, Special Attack" },
  { "spells", "Spell-Like Abilities, Spell-Like Ability, Spells Known, Spells Prepared, Extracts Prepared" },
  { "feats", "Feats" },
  { "skills", "Skills" },
  { "qualities", "SQ, Special Qualities" },
  { "other", "Space, Reach", "%d" },
  { "other", "Racial Modifiers, Racial Modifier, Languages, Combat Gear, Other Gear, Gear" },
  { "other", "Environment, Organization, Treasure" },
  { "heading", "DEFENSE, OFFENSE, STATISTICS, ECOLOGY" },
  { "tactics", "Tactics, Before Combat, During Combat, Base Statistics" },
  { "abilities", "Special Abilities" },
  { "description", "Description" },
})

-- translate: none
--- The keys of the labels that one number follows.
layout.FIGURES =
  printed.set({ "init ac touch flatfooted hp fort ref will sr speed str dex con int wis cha bab cmb cmd" })

-- translate: none
--- Those of running text, whose figures are not the creature's own.
layout.PROSE = printed.set({ "tactics abilities description" })

local EDGES = printed.set("; )")
local ALL_SCORES = "^Str [%d-]+, Dex [%d-]+, Con [%d-]+, Int [%d-]+, Wis [%d-]+, Cha [%d-]+"

--- Whether it is set off as a heading is: in capitals, or on a line of its own.
---@param text string
---@param sighting Sighting
---@return boolean
local function is_heading(text, sighting)
  return sighting.written == sighting.label.spelling:upper()
    or sighting.before == "\n" and text:find("^:?\n", sighting.last + 1) ~= nil
end

--- Tactics end at the statistics, and other running text only at a heading.
---@param text string
---@param sighting Sighting
---@param seen table<string, boolean>
---@return boolean
local function ends_prose(text, sighting, seen)
  local key, is_exact = sighting.label.key, sighting.written == sighting.label.spelling
  if key == "heading" or layout.PROSE[key] then
    return is_heading(text, sighting) or key == "abilities" and is_exact
  elseif seen[key] or not is_exact then
    return false
  elseif sighting.within == "tactics" then
    return not text:find("STATISTICS", sighting.first, true)
      and (sighting.before == "\n" or text:find(ALL_SCORES, sighting.first) ~= nil)
  end
  -- A block that is typed by hand has its labels in any order.
  return not seen.str and (sighting.before == "\n" or sighting.before == ";")
end

--- `Spells Known` takes in the `Sorcerer` before it.
---@param text string
---@param sighting Sighting
local function take_in_class(text, sighting)
  local ahead = text:sub(math.max(sighting.first - 40, 1), sighting.first - 1)
  sighting.first = sighting.first - #(ahead:match("%u%l+ %u%l+ $") or ahead:match("%u%l+ $") or "")
end

---@param text string
---@param sighting Sighting
---@param seen table<string, boolean>
---@return boolean
local function is_label(text, sighting, seen)
  local key, spelling, before = sighting.label.key, sighting.label.spelling, sighting.before
  local is_exact = sighting.written == spelling
  if layout.PROSE[sighting.within] then
    return ends_prose(text, sighting, seen)
  elseif key == "heading" or key == "description" then
    return is_heading(text, sighting)
  elseif layout.FIGURES[key] then
    -- In a block that has `Speed`, a `speed` is only a word.
    return not seen[key]
      and (is_exact or not text:find("%f[%a]" .. spelling:gsub("%-", "%%-") .. sighting.label.value:sub(2)))
  elseif sighting.within == "head" and text:find("^[%a ]* CR %d", sighting.last + 1) then
    return false
  elseif spelling == "Gear" and not (before == "\n" or EDGES[before]) then
    return false
  elseif is_exact or is_heading(text, sighting) then
    local is_in_list = sighting.within == "feats" and (before == "," or not seen.skills and seen[key])
    return not is_in_list
  end
  local is_set_off = before == "\n"
    or EDGES[before]
    or layout.FIGURES[sighting.within]
    or sighting.within == "head"
  -- A spell or a quality may start a wrapped line, so a block that has its capitals must have them here.
  local is_casual = not seen.heading or sighting.written:find("^%u") ~= nil
  return is_set_off and is_casual and not text:find(spelling, 1, true) and not (key == "aura" and seen.senses)
end

---@param text string
---@return Piece[]
function layout.pieces(text)
  local seen = {}
  return labels.split(text, INDEX, function(sighting)
    local counts = is_label(text, sighting, seen)
    seen[sighting.label.key] = seen[sighting.label.key] or counts
    if counts and sighting.label.key == "spells" then
      take_in_class(text, sighting)
    end
    return counts
  end)
end

return layout
