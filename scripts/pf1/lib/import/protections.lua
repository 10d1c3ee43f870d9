-- A creature's defences: those that are printed, and those that come with its type.
local damage_types = require("tracker.lib.damage_types")
local printed = require("tracker.lib.import.printed")

local protections = {}

local TINY = 2
local NO_BODY = table.concat({
  "bleed",
  "disease",
  "paralysis",
  "poison",
  "sleep",
  "stun",
  "fatigue",
  "energy_drain",
  "ability_drain",
  "nonlethal",
}, ", ")

-- The immunities of each type and subtype.
-- translate: none
local KINDS = {
  { "undead", NO_BODY .. ", mind_affecting, str_damage, dex_damage, con_damage" },
  { "construct", NO_BODY .. ", mind_affecting, ability_damage" },
  { "plant", "mind_affecting, paralysis, poison, sleep, stun" },
  { "ooze", "paralysis, poison, sleep, stun, critical, precision" },
  { "dragon", "paralysis, sleep" },
  { "elemental", "bleed, paralysis, poison, sleep, stun, critical, precision" },
  { "swarm", "critical, grappled" },
  { "incorporeal", "critical, precision/ghost_touch" },
  { "fire", "fire" },
  { "cold", "cold" },
}

-- What else they are immune to, which no rule here knows.
-- translate: all
local LEFT_TO_GM = {
  undead = "death effects, most Fortitude saves",
  construct = "death effects, necromancy, most Fortitude saves",
  plant = "polymorph",
  ooze = "polymorph, flanking, what works by sight",
  elemental = "flanking",
  swarm = "flanking, trips, spells with single targets",
}

local IMMUNITIES = {
  ["ability damage"] = "ability_damage",
  ["ability drain"] = "ability_drain",
  bleed = "bleed",
  bleeding = "bleed",
  blindness = "blinded",
  confusion = "confused",
  critical = "critical",
  ["critical hits"] = "critical",
  daze = "dazed",
  deafness = "deafened",
  disease = "disease",
  diseases = "disease",
  ["energy drain"] = "energy_drain",
  exhaustion = "exhausted",
  fatigue = "fatigue",
  fear = "fear",
  ["level drain"] = "energy_drain",
  ["magic sleep"] = "sleep",
  ["mind affecting"] = "mind_affecting",
  nausea = "nauseated",
  nonlethal = "nonlethal",
  paralysis = "paralysis",
  petrification = "petrified",
  poisons = "poison",
  precision = "precision",
  sleep = "sleep",
  stun = "stun",
  stunning = "stun",
  weapon = "physical",
}

-- translate: none
local HEALING_FILLERS = printed.set({ "weapon weapons spell spells effect effects artifacts attacks energy" })

---@param draft Draft
---@param words string
local function make_immune(draft, words)
  for _, word in ipairs(printed.list(words)) do
    draft:defend("immune", word)
  end
end

--- The type of damage that some words name, if it is an energy or a weapon's.
---@param words string
---@return string?
local function damage_type(words)
  local read = damage_types.read((words:gsub(" energy$", "")))
  local family = #read == 1 and damage_types.family(read[1])
  return (family == "energy" or family == "weapon") and read[1] or nil
end

--- Entries may also be parted by "and", or by a line that starts anew.
---@param text string
---@return string[]
local function entries(text)
  return printed.list((text:gsub("\n(%u)", ";%1"):gsub("%f[%a]and%f[%A]", ",")))
end

--- `undead traits` and the like give it that kind, whatever its type line says.
---@param block StatBlock
---@param entry string
---@return boolean
local function take_traits(block, entry)
  local named = entry:lower():match("^(%a+) traits$") or entry:lower():match("^incorporeal$")
  for _, kind in ipairs(KINDS) do
    if kind[1] == named then
      block.kinds[named] = true
      return true
    end
  end
  return false
end

--- Whether an effect goes by this tag, so that an immunity to it would do something.
---@param tag string
---@return boolean
local function is_tag(tag)
  for _, effect in ipairs(game.definitions("effect")) do
    if effect.tags[tag] then
      return true
    end
  end
  return false
end

--- For each key of the layout, what reads that piece.
---@type table<string, fun(draft: Draft, block: StatBlock, piece: Piece)>
protections.READERS = {}

function protections.READERS.immune(draft, block, piece)
  for _, entry in ipairs(entries(piece.text)) do
    local words = entry:lower():gsub("%-", " "):gsub(" effects?$", ""):gsub(" attacks$", "")
    words = IMMUNITIES[words] and words or words:gsub(" damage$", "")
    local is_school = words == "charm" or words == "compulsion" or words == "death" or words == "curse"
    local word = IMMUNITIES[words] or damage_type(words) or is_school and is_tag(words) and words
    if word then
      draft:defend("immune", word)
    elseif not take_traits(block, entry) then
      draft:leave("Immune", entry)
    end
  end
end

function protections.READERS.resist(draft, _, piece)
  for _, entry in ipairs(entries(piece.text)) do
    local words, amount, rest = entry:match("^(%a[%a ]*) (%d%d?%d?)%f[%D](.*)$")
    local kind = words and damage_type(words)
    if kind then
      draft:defend("resist", string.format("%s %s", kind, amount))
    end
    draft:leave("Resist", kind and rest == "" and "" or entry)
  end
end

function protections.READERS.dr(draft, _, piece)
  for _, entry in ipairs(printed.list((piece.text:gsub("\n(%u)", ";%1"):gsub(" and (%d)", ", %1")))) do
    local amount, bypass, rest = entry:lower():match("^(%d%d?%d?) ?/ ?([%a -]*)(.*)$")
    local is_general = amount
      and not (
        printed.has_word(entry, "vs")
        or printed.has_word(entry, "against")
        or printed.has_word(entry, "ranged")
      )
    local is_plain = is_general and rest == ""
    if is_general then
      bypass = printed.trim(bypass):gsub("%f[%a]law%f[%A]", "lawful"):gsub("%f[%a]chaos%f[%A]", "chaotic")
      draft:defend("dr", string.format("%s/%s", amount, bypass:find("%a") and bypass or "-"))
      for _, word in ipairs(damage_types.read(bypass)) do
        is_plain = is_plain and (word == "or" or not word:find("%a") or damage_types.family(word) ~= nil)
      end
    end
    draft:leave("DR", is_plain and "" or entry)
  end
end

function protections.READERS.weaknesses(draft, _, piece)
  local is_listing = false
  for _, entry in ipairs(entries(piece.text)) do
    local words = entry:lower():match("^vulnerab%a+ to (.*)$") or entry:lower():match("^(.*) vulnerability$")
    local kind = (words or is_listing) and damage_type(words or entry)
    is_listing = words ~= nil or is_listing
    if kind then
      draft:defend("vulnerable", kind)
    else
      draft:leave("Weaknesses", entry)
    end
  end
end

--- What stops a regeneration, and whether that is all that the brackets say.
---@param brackets string
---@return string
---@return boolean
local function stoppers(brackets)
  local found, is_whole = {}, true
  for word in brackets:gsub("cold iron", "cold_iron"):gmatch("[%a_]+") do
    local known = not HEALING_FILLERS[word] and damage_types.read(word)[1]
    if known and damage_types.family(known) then
      found[#found + 1] = not table.find(found, known) and known or nil
    else
      is_whole = is_whole and (not known or known == "or")
    end
  end
  return table.concat(found, " or "), is_whole
end

--- Reads `fast healing 5` or `regeneration 5 (acid or fire)`, and says whether that is all of the entry.
---@param draft Draft
---@param entry string
---@return boolean
local function take_healing(draft, entry)
  local words, amount, rest = entry:lower():match("^(%a[%a ]*) (%d%d?%d?)%f[%D] ?(.*)$")
  if words == "fast healing" then
    draft.sheet.defences.fast_healing = amount
    return rest == ""
  elseif words == "regeneration" then
    local stopped_by, is_whole = stoppers(rest)
    draft.sheet.defences.regeneration = stopped_by ~= "" and amount .. "/" .. stopped_by or amount
    return is_whole
  end
  return false
end

--- Acts on one entry of a list of abilities, and says whether that leaves nothing of it.
---@param draft Draft
---@param block StatBlock
---@param entry string
---@return boolean
function protections.take(draft, block, entry)
  local lower, stats = entry:lower(), draft.sheet.stats or {}
  if lower == "evasion" or lower == "improved evasion" then
    stats["tracker:evasion"] = math.max(stats["tracker:evasion"] or 0, lower == "evasion" and 1 or 2)
    return true
  elseif lower == "amorphous" then
    draft:defend("immune", "critical")
    draft:defend("immune", "precision")
    return true
  end
  return lower == "uncanny dodge" or take_traits(block, entry) or take_healing(draft, entry)
end

--- After all the pieces, which may have named more kinds.
---@param draft Draft
---@param block StatBlock
function protections.add_innate(draft, block)
  for _, kind in ipairs(KINDS) do
    if block.kinds[kind[1]] then
      make_immune(draft, kind[2])
      draft:leave("Immune", LEFT_TO_GM[kind[1]] or "")
    end
  end
  if block.lacks.int then
    draft:defend("immune", "mind_affecting")
  end
  if block.kinds.fire ~= block.kinds.cold and (block.kinds.fire or block.kinds.cold) then
    draft:defend("vulnerable", block.kinds.fire and "cold" or "fire")
  end
  if block.kinds.swarm and (block.size or 0) > TINY then
    draft:defend("immune", "physical")
  elseif block.kinds.swarm and block.size == TINY then
    -- A club does its full damage, and so does a weapon that is partly one.
    draft:defend("resist", "slashing/bludgeoning")
    draft:defend("resist", "piercing/bludgeoning")
  end
  if block.kinds.incorporeal then
    table.insert(draft.sheet.innate, "pf1:incorporeal")
  end
end

return protections
