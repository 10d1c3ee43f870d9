-- Turns a stat block into a sheet whose parts add up to its figures.
local abilities = require("pf1.lib.abilities")
local drafts = require("tracker.lib.import.drafts")
local layout = require("pf1.lib.import.layout")
local printed = require("tracker.lib.import.printed")
local protections = require("pf1.lib.import.protections")
local sheets = require("tracker.lib.sheets")
local specials = require("pf1.lib.import.specials")
local statblock = require("pf1.lib.statblock")
local training = require("pf1.lib.import.training")
local weaponry = require("pf1.lib.import.weaponry")

local importer = {}

local BASES = { "str", "dex", "con", "int", "wis", "cha", "bab", "speed", "hit_dice", "sr" }
local TOTALS = { "init", "ac", "touch", "fort", "ref", "will", "melee", "ranged", "cmb", "cmd" }

--- Laid over an older sheet, the parts of a new AC must not have the old ones beside them.
local NO_AC_PARTS =
  { max_dex = 99, misc_ac = 0, armor = 0, shield = 0, natural = 0, deflection = 0, dodge = 0, size = 0 }

local EXPECTED = {
  { "init", "Init" },
  { "ac", "AC" },
  { "touch", "touch AC" },
  { "flatfooted", "flat-footed AC" },
  { "hp", "hp" },
  { "fort", "Fort" },
  { "ref", "Ref" },
  { "will", "Will" },
  { "str", "Str" },
  { "dex", "Dex" },
  { "con", "Con" },
  { "melee", "Melee" },
  { "bab", "Base Atk" },
  { "cmd", "CMD" },
  { "speed", "Speed" },
}

--- The size of a Hit Die goes with how fast base attack grows.
local BASE_ATTACK_PER_DIE = { [6] = 0.5, [8] = 0.75, [10] = 1, [12] = 1 }

-- translate: none
--- In the order of matching: "natural armor" is natural, and "mage armor" is armor.
local AC_PARTS = {
  { "natural", "natural" },
  { "armou?r", "armor" },
  { "deflection", "deflection" },
  { "shield of faith", "deflection" },
  { "shield", "shield" },
  { "dodge", "dodge" },
  { "haste", "dodge" },
  { "size", "size" },
  { "^dex", "dex" },
}

---@param label string
---@return string
local function stat_of_part(label)
  for _, known in ipairs(AC_PARTS) do
    if label:find(known[1]) then
      return known[2]
    end
  end
  return "misc_ac"
end

--- Works out the stats that AC is made of, so that losing Dex costs what the block says.
---@param block StatBlock
---@param stats table<string, number>
local function add_ac_parts(block, stats)
  local figures, sums = block.figures, {}
  for _, part in ipairs(block.ac_parts or {}) do
    local stat = stat_of_part(part.label)
    sums[stat] = (sums[stat] or 0) + part.add
  end
  local lost = figures.ac and figures.flatfooted and math.max(figures.ac - figures.flatfooted, 0)
  -- The most that Dex can be giving. Without parts, it is all that flat-footed takes away.
  local dex = block.ac_parts and (sums.dex or 0) or (not stats.uncanny_dodge and lost) or nil
  sums.dex = nil
  for stat, value in pairs(sums) do
    stats[stat] = value
  end
  if dex == nil then
    return
  end
  stats.dex = stats.dex or (10 + 2 * dex)
  local modifier = abilities.modifier_of(stats.dex)
  if dex < modifier then
    stats.max_dex = dex
  end
  local explained = math.max(math.min(dex, modifier), 0) + (stats.dodge or 0)
  if lost and lost > explained then
    stats.dodge = (stats.dodge or 0) + lost - explained
  elseif lost == 0 and explained > 0 then
    stats.uncanny_dodge = 1
  elseif lost and lost < explained then
    table.insert(block.unread, "a flat-footed AC that the parts do not give")
  end
end

--- For a block that does not print it.
---@param block StatBlock
---@return integer
local function base_attack_by_hit_dice(block)
  local sum = 0
  for _, dice in ipairs(block.hit_dice) do
    sum = sum + math.floor(dice.count * (BASE_ATTACK_PER_DIE[dice.sides] or 0))
  end
  return sum
end

--- The bases that a block gives, by id.
---@param block StatBlock
---@return table<string, number>
local function bases_of(block)
  local figures, stats = block.figures, block.ac_parts and table.clone(NO_AC_PARTS) or {}
  for _, stat in ipairs(BASES) do
    stats[stat] = figures[stat]
  end
  stats.bab = stats.bab or base_attack_by_hit_dice(block)
  stats.nonliving, stats.size = block.lacks.con and 1 or nil, block.size or stats.size
  for _, feat in ipairs(block.feats) do
    stats[feat] = 1
  end
  if block.lacks.str then
    stats.weapon_finesse, stats.agile_maneuvers = 1, 1
  end
  add_ac_parts(block, stats)
  local by_id = { ["core:max_hp"] = figures.hp }
  for stat, value in pairs(stats) do
    by_id["pf1:" .. stat] = value
  end
  return by_id
end

--- A list of abilities, any of which may be a defence or a power.
---@param draft Draft
---@param block StatBlock
---@param piece Piece
local function read_list(draft, block, piece)
  for _, entry in ipairs(printed.list(piece.text)) do
    local fear = entry:match("^%+(%d) vs%.? fear$")
    local is_used = entry:find("^Perception") and training.take_skill(draft, entry)
      or protections.take(draft, block, entry)
      or specials.take(draft, block, entry)
    if fear and piece.key == "will" then
      draft.sheet.stats["pf1:saves_fear"] = tonumber(fear)
    elseif not is_used then
      draft[piece.key == "qualities" and "note" or "leave"](draft, piece.label, entry)
    end
  end
end

---@param draft Draft
---@param block StatBlock
---@param piece Piece
local function read_piece(draft, block, piece)
  local key = piece.key
  local reader = protections.READERS[key] or training.READERS[key]
  if reader then
    reader(draft, block, piece)
  elseif key == "head" or key == "heading" then
    draft:note(key == "head" and "Creature" or "Other", piece.text)
  elseif key == "melee" or key == "ranged" then
    draft:leave(piece.label, piece.text)
  elseif key == "other" or key == "speed" or layout.PROSE[key] then
    draft:note(piece.label:lower():gsub("%f[%a]%l", string.upper), piece.text)
  else
    read_list(draft, block, piece)
  end
end

---@param draft Draft
---@param block StatBlock
local function list_missing(draft, block)
  for _, expected in ipairs(EXPECTED) do
    local key = expected[1]
    if block.figures[key] == nil and not block.lacks[key] and not (key == "melee" and block.attacks[1]) then
      table.insert(draft.missing, expected[2])
    end
  end
  if block.figures.ac and block.figures.ac ~= 10 and block.ac_parts == nil then
    table.insert(draft.missing, "the parts of AC")
  end
  for _, piece in ipairs(block.unread) do
    table.insert(draft.missing, piece)
    draft:note("AC", piece)
  end
end

---@param block StatBlock
---@return Draft
function importer.draft(block)
  local draft = drafts.new()
  draft.title, draft.has_figures, draft.sheet.stats = block.title, next(block.figures) ~= nil, bases_of(block)
  for _, stat in ipairs(TOTALS) do
    draft.sheet.totals[stat] = block.figures[stat]
  end
  for _, piece in ipairs(block.pieces) do
    read_piece(draft, block, piece)
  end
  for _, ability in ipairs(block.abilities) do
    specials.take_affliction(draft, ability)
    draft:note(ability.name ~= "" and ability.name or "Special Abilities", ability.text)
  end
  protections.add_innate(draft, block)
  -- Last, since DR and powers decide what a weapon counts as and brings.
  weaponry.add(draft, block)
  for _, piece in ipairs(block.pieces) do
    for _, entry in ipairs(piece.key == "specials" and printed.list(piece.text) or {}) do
      weaponry.add_rake(draft, block, entry)
    end
  end
  list_missing(draft, block)
  return draft
end

---@param ctx Context
---@param name string
---@param block StatBlock
---@return Character
function importer.create(ctx, name, block)
  return sheets.create(ctx, name, importer.draft(block):finish())
end

-- translate: none
---@type BlockReader
importer.READER = {
  read = function(text)
    return importer.draft(statblock.read(text))
  end,
  whole_name = statblock.whole_name,
  example = "Init +2; AC 14; hp 13; Fort +5",
}

return importer
