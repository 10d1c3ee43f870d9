-- The top of a stat block: AC, HP, scores, saves, skills and defences.
local abilities = require("srd5.lib.abilities")
local damage_types = require("tracker.lib.damage_types")
local layout = require("srd5.lib.import.layout")
local printed = require("tracker.lib.import.printed")

local figures = {}

local WEAPON_TYPES = { "bludgeoning", "piercing", "slashing" }
-- translate: none
local BYPASS_FILLERS = printed.set({
  "from nonmagical non magical attacks weapons damage that aren't not made with or and silvered silver adamantine",
})

--- For each key of the layout, what reads that piece.
---@type table<string, fun(draft: Draft, piece: Piece)>
local READERS = {}

---@param text string
---@return number
local function signed(text)
  return assert(tonumber((text:gsub("[+%s]", ""))))
end

function READERS.head(draft, piece)
  -- A description or a page's menu may come first, so the title is the line above the size and type.
  local lines = printed.list(piece.text, "\n")
  local title = lines[1] or ""
  for position = 2, #lines do
    title = layout.is_kind(lines[position])
        and not printed.is_sentence(lines[position])
        and lines[position - 1]
      or title
  end
  draft.title = title:find("%a") and not layout.is_kind(title) and not printed.is_sentence(title) and title
    or nil
  draft:note("Creature", (piece.text:gsub("\n", "; ")))
end

function READERS.ac(draft, piece)
  local ac, rest = piece.text:match("(%d%d?)(.*)$")
  draft.sheet.stats["srd5:ac"] = tonumber(ac)
  draft:leave("AC", rest)
end

function READERS.init(draft, piece)
  draft.sheet.totals.init = signed(piece.text:match("[+-]? ?%d%d?"))
end

function READERS.hp(draft, piece)
  local hp, rest = piece.text:gsub("(%d),(%d%d%d)", "%1%2"):match("(%d%d?%d?%d?%d?)(.*)$")
  local count, sides, after = rest:match("^%s*%((%d%d?)d([1-9]%d?)[%d +-]*%)(.*)$")
  local stats = draft.sheet.stats or {}
  stats["core:max_hp"], stats["srd5:hit_dice"], stats["srd5:hit_die"] =
    tonumber(hp), tonumber(count), tonumber(sides)
  draft:leave("Hit Points", after or rest)
end

function READERS.speed(draft, piece)
  local text = printed.trim(piece.text)
  draft.sheet.stats["srd5:speed"] = tonumber(text:match("%d%d?%d?"))
  draft:note("Speed", text:find("^%d+ ?ft%.?$") and "" or text)
end

--- Each score follows its name, or all six follow the names. In 2024, a modifier and a save follow each.
function READERS.scores(draft, piece)
  local text = (piece.label .. piece.text):lower():gsub("%b()", " ")
  local is_table = text:find("^str%s+dex") ~= nil
  local row = text:gmatch("%f[%d+-](%d%d?)([^%d]?)")
  for _, ability in ipairs(abilities.KEYS) do
    local score, rest = text:match("%f[%a]" .. ability .. "[%s:]*(%d%d?)(.*)$")
    draft.sheet.stats["srd5:" .. ability] = tonumber(is_table and row() or not is_table and score or "")
    local save = not is_table and rest and rest:match("^%s+[+-]%d+%s+([+-]?%d%d?)")
    draft.sheet.totals[ability .. "_save"] = save and signed(save) or draft.sheet.totals[ability .. "_save"]
  end
  local rest = piece.text:gsub("%f[%a]%a%a%a%f[%A]", function(word)
    return table.find(abilities.KEYS, word:lower()) and "" or nil
  end)
  draft:leave("Abilities", rest:match("%a.*") or "")
end

--- A list such as `Dex +5, Wis +2`.
---@param draft Draft
---@param piece Piece
---@param key_of fun(name: string): string?
local function read_bonuses(draft, piece, key_of)
  for _, entry in ipairs(printed.list(piece.text)) do
    local name, bonus, rest = entry:lower():match("^(%a[%a ]-) ?([+-] ?%d%d?)(.*)$")
    local key = name and key_of(name)
    if key then
      draft.sheet.totals[key] = signed(bonus)
    end
    draft:leave(piece.label, key and rest == "" and "" or entry)
  end
end

function READERS.saves(draft, piece)
  read_bonuses(draft, piece, function(name)
    return table.find(abilities.KEYS, name:sub(1, 3)) and name:sub(1, 3) .. "_save" or nil
  end)
end

function READERS.skills(draft, piece)
  read_bonuses(draft, piece, function(name)
    for _, skill in ipairs(abilities.tagged("skill")) do
      if skill.key == name:gsub(" ", "_") then
        return skill.key
      end
    end
  end)
end

--- The key of a condition of these rules.
---@param word string
---@return string?
function figures.condition(word)
  local is_known, definition = pcall(game.definition, "effect", "srd5:" .. word)
  return is_known and definition.tags.condition and definition.key or nil
end

--- What gets past a defence against weapons. Nil if it has a proviso that the rules do not know.
---@param proviso string
---@return string?
local function bypass_of(proviso)
  for word in proviso:gmatch("[%a']+") do
    if not BYPASS_FILLERS[word] then
      return nil
    end
  end
  local ways = { proviso:find("non%-?magical") and "magic" or nil }
  for _, metal in ipairs({ "silver", "adamantine" }) do
    ways[#ways + 1] = proviso:find(metal) and metal or nil
  end
  return #ways > 0 and "/" .. table.concat(ways, " or ") or nil
end

--- One group between semicolons. A proviso at its end is about the weapons' types alone.
---@param draft Draft
---@param piece Piece
---@param group string
local function read_defences(draft, piece, group)
  local listed, proviso = group:lower():gsub("^(nonmagical) (.*)$", "%2 from %1"):match("^(.-)( from .*)$")
  local bypass, weapons = proviso == nil and "" or bypass_of(proviso), {}
  for _, word in ipairs(printed.list(((listed or group:lower()):gsub("%f[%a]and%f[%A]", ",")))) do
    local types = damage_types.read(word)
    local is_energy = #types == 1 and damage_types.family(types[1]) == "energy"
    if table.find(WEAPON_TYPES, word) and bypass then
      table.insert(weapons, word)
    elseif is_energy or piece.key == "immune" and word:find("^%l+$") and figures.condition(word) then
      draft:defend(piece.key, is_energy and word:match("^%a+") or word)
    else
      draft:leave(piece.label, proviso and group or word)
    end
  end
  for _, word in ipairs(#weapons == #WEAPON_TYPES and { "physical" } or weapons) do
    draft:defend(piece.key, word .. bypass)
  end
end

for _, kind in ipairs({ "vulnerable", "resist", "immune" }) do
  READERS[kind] = function(draft, piece)
    for _, group in ipairs(printed.list(piece.text, ";")) do
      read_defences(draft, piece, group)
    end
  end
end

function READERS.other(draft, piece)
  draft:note(piece.label, piece.text)
end

---@param draft Draft
---@param pieces Piece[]
function figures.read(draft, pieces)
  for _, piece in ipairs(pieces) do
    READERS[piece.key](draft, piece)
  end
end

return figures
