-- What a creature has learned: skills, feats and spells.
local counters = require("tracker.lib.counters")
local printed = require("tracker.lib.import.printed")
local skills = require("pf1.lib.skills")

local training = {}

local MOST_DAILY_POWERS = 16
local STANCES = { "Combat Expertise", "Deadly Aim", "Power Attack", "Rapid Shot" }

---@type { id: string, words: string[] }[]
local SPELLINGS = {}
for position, skill in ipairs(skills) do
  SPELLINGS[position] = { id = skill.id, words = skill.id:split("_") }
end

--- The skill that a name means. Each word may be cut short, as in `S. Motive`.
---@param name string
---@return string?
local function skill_called(name)
  local words, found = {}, {}
  for word in name:lower():gsub("arcane", "arcana"):gmatch("%a+") do
    table.insert(words, word)
  end
  for _, skill in ipairs(SPELLINGS) do
    local matches = #skill.words == #words
    for position, word in ipairs(matches and words or {}) do
      matches = matches and skill.words[position]:sub(1, #word) == word
    end
    found[#found + 1] = matches and skill.id or nil
  end
  return #found == 1 and found[1] or nil
end

--- The skills that an entry names, and whether they are all that it says.
---@param name string Such as `Knowledge (local, planes)`.
---@return string[]
---@return boolean
local function skills_of(name)
  local stem, fields = name:match("^(.-) ?%((.*)%)$")
  if stem == nil or not stem:lower():find("^kn") then
    local id = skill_called(stem or name)
    return { id }, id ~= nil and stem == nil
  end
  local ids, listed = {}, printed.list((fields:gsub("%f[%a]and%f[%A]", ",")))
  for _, field in ipairs(listed) do
    ids[#ids + 1] = skill_called("knowledge " .. field)
  end
  for _, skill in ipairs(fields == "all" and SPELLINGS or {}) do
    ids[#ids + 1] = skill.words[1] == "knowledge" and skill.id or nil
  end
  return ids, #ids >= #listed
end

--- Reads an entry such as `Stealth +9 (+13 in snow)`, and says whether that leaves nothing of it.
---@param draft Draft
---@param entry string
---@return boolean
function training.take_skill(draft, entry)
  local first, last, sign, digits = printed.mask(entry):find(" ?([+-]) ?(%d%d?%d?)%f[%D]")
  if first == nil then
    return false
  end
  local totals, bonus = draft.sheet.totals or {}, tonumber(digits) * (sign == "-" and -1 or 1)
  local ids, is_whole = skills_of(entry:sub(1, first - 1))
  for _, id in ipairs(ids) do
    -- There is one stat for all of Craft. And where Senses and Skills differ on Perception, the first counts.
    totals[id] = totals[id] or bonus
    is_whole = is_whole and totals[id] == bonus
  end
  return is_whole and last == #entry
end

--- For each key of the layout, what reads that piece.
---@type table<string, fun(draft: Draft, block: StatBlock, piece: Piece)>
training.READERS = {}

function training.READERS.skills(draft, _, piece)
  -- The comma between two is sometimes missing.
  for _, entry in ipairs(printed.list((printed.trim(piece.text):gsub("([+-]%d+) (%u)", "%1, %2")))) do
    draft:leave("Skills", training.take_skill(draft, entry) and "" or entry)
  end
end

function training.READERS.senses(draft, _, piece)
  for _, entry in ipairs(printed.list(piece.text)) do
    draft:note("Senses", entry:find("^Per") and training.take_skill(draft, entry) and "" or entry)
  end
end

function training.READERS.feats(draft, _, piece)
  local listed = printed.trim(piece.text)
  for _, feat in ipairs(STANCES) do
    if listed:lower():find(feat:lower(), 1, true) then
      draft:add("powers", { name = feat, on = "self", effect = "pf1:" .. feat:lower():gsub(" ", "_") })
    end
  end
  draft:note("Feats", listed)
end

--- A counter for each spell-like ability that has uses a day.
---@param draft Draft
---@param text string
local function add_daily_uses(draft, text)
  local marked = text
    :gsub("(%d+)/day ?%-", "\n%1\t")
    :gsub("%d+/%a+ ?%-", "\n")
    :gsub("[Aa]t will", "\n")
    :gsub("Constant", "\n")
  for uses, listed in marked:gmatch("\n(%d%d?)\t([^\n]*)") do
    for _, entry in ipairs(printed.list(listed:match("^[^;]*"))) do
      local name = printed.trim(entry:match("^[%l '/-]*"))
      if #name > 2 and tonumber(uses) > 0 and #draft.sheet.counters < MOST_DAILY_POWERS then
        draft:add("counters", { name = name, max = tonumber(uses) })
      end
    end
  end
end

function training.READERS.spells(draft, _, piece)
  local text, stats = printed.trim(piece.text), draft.sheet.stats or {}
  local level = tonumber(text:match("CL (%d%d?)") or text:match("[Cc]aster level (%d%d?)") or "")
  stats["pf1:caster_level"] = level and math.max(level, stats["pf1:caster_level"] or 0)
    or stats["pf1:caster_level"]
  for slot, count in text:gmatch("%f[%d]([1-9])%l%l %((%d%d?)/?%a*%)") do
    draft:add("counters", { name = counters.slot(slot), max = tonumber(count) }, "(second)")
  end
  add_daily_uses(draft, text)
  draft:note(piece.label, text)
end

return training
