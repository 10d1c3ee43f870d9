-- Finds the parts of a pasted stat block. It knows the layout, and none of the rules.
local attack_lines = require("pf1.lib.import.attack_lines")
local layout = require("pf1.lib.import.layout")
local printed = require("tracker.lib.import.printed")

local statblock = {}

local LONGEST_NAME, MOST_ABILITY_WORDS = 32, 4
-- translate: none
local ABILITIES = printed.set({ "str dex con int wis cha" })
-- translate: none
local HEADINGS = printed.set({ "cr xp defense" })
local FEATS = { "agile_maneuvers", "combat_reflexes", "uncanny_dodge", "weapon_finesse" }
local SIZES = {
  fine = 8,
  diminutive = 4,
  tiny = 2,
  small = 1,
  medium = 0,
  large = -1,
  huge = -2,
  gargantuan = -4,
  colossal = -8,
}
-- translate: none
local TYPES = printed.set({
  "aberration animal construct dragon fey humanoid magical monstrous ooze outsider plant undead vermin",
})
-- translate: none
local LINKING_WORDS = printed.set({ "of the and to from with in" })

---@class SpecialAbility
---@field name string
---@field text string

---@class StatBlock
---@field figures table<string, number?> By the keys of the layout's figures, `hit_dice`, `melee` and `ranged`.
---@field lacks table<string, boolean> Figures printed as a dash.
---@field feats string[] Those that are stats.
---@field hit_dice { count: integer, sides: integer }[]
---@field ac_parts { label: string, add: number }[]?
---@field attacks PrintedAttack[]
---@field unread string[] Pieces that stood where a figure should.
---@field title? string
---@field size? integer Its modifier to AC.
---@field kinds table<string, boolean> Its type and its subtypes.
---@field abilities SpecialAbility[]
---@field pieces Piece[] All that is not in the keys above, in its order. A figure's is what followed its number.

--- The brackets that follow AC. What comes after a semicolon or a "vs." holds only sometimes.
---@param block StatBlock
---@param text string
---@return string rest
local function read_ac_parts(block, text)
  local before, inside, after = text:match("^(.-)%((%s*[+-]%s*%d+%s*%a[^)]*)%)(.*)$")
  if inside == nil or block.ac_parts then
    return text
  end
  local always, sometimes = inside:lower():match("^([^;]*);?%s*(.*)$")
  block.ac_parts = {}
  for _, piece in ipairs(printed.list((always:gsub("([%a.]) ([+-]%d)", "%1, %2")))) do
    local sign, digits, label = piece:match("^([+-])%s*(%d%d?%d?)%s*(%a.-)$")
    if label and not printed.has_word(label, "vs") then
      table.insert(block.ac_parts, { label = label, add = tonumber(digits) * (sign == "-" and -1 or 1) })
    else
      table.insert(block.unread, piece)
    end
  end
  block.unread[#block.unread + 1] = sometimes ~= "" and sometimes or nil
  return before .. after
end

--- The brackets that follow hp, such as `(3 HD; 2d8+1d10+6)`. They stay in the text if they say more.
---@param block StatBlock
---@param text string
---@return string rest
local function read_hit_dice(block, text)
  local before, brackets, after = text:match("^([%a%s]-)(%b())(.*)$")
  local inside, total = (brackets or ""):lower(), nil
  for count, sides in inside:gmatch("(%d%d?)d(%d%d?)") do
    table.insert(block.hit_dice, { count = tonumber(count), sides = tonumber(sides) })
    total = (total or 0) + tonumber(count)
  end
  block.figures.hit_dice = tonumber(inside:match("(%d%d?)%s*hd")) or total
  return total and not inside:find("%a%a%a") and before .. after or text
end

--- Takes the number off the front of a piece.
---@param block StatBlock
---@param piece Piece
local function read_figure(block, piece)
  local key, text = piece.key, printed.trim(piece.text):gsub("^(%d),(%d%d%d)%f[%D]", "%1%2")
  local lead, sign, digits, rest = text:match("^(%a*) ?([+-]?) ?(%d%d?%d?%d?%d?%d?)%f[%D](.*)$")
  if digits == nil then
    block.lacks[key] = text:find("^%-") ~= nil
    piece.text = ABILITIES[key] and text:gsub("^%-+", "") or text
    return
  end
  block.figures[key] = tonumber(digits) * (sign == "-" and -1 or 1)
  if key == "speed" then
    rest = lead == "" and printed.trim((rest:gsub("^ ?ft%.?", ""):gsub("^ ?feet", ""))) == "" and "" or text
  elseif key == "hp" then
    rest = read_hit_dice(block, rest)
  elseif key == "ac" or key == "touch" or key == "flatfooted" then
    rest = read_ac_parts(block, rest)
  end
  piece.text = rest
end

--- A description or a page's menu may come first, so the title is what stands ahead of the challenge rating.
---@param text string
---@return string title
---@return integer ending
local function title_of(text)
  local rated = text:find("%f[^ \n(]CR%s*[%d-]") or text:find("%f[^ \n]XP%s*%d")
  local ahead = rated and text:sub(1, rated - 1):gsub("[%s(]+$", "") or text:match("^%s*[^\n]*")
  return ahead:sub((ahead:match("^.*\n()") or 1)):match("^%s*(.*)$"), #ahead
end

--- The title, and a line such as `CE Large outsider (demon, evil)`.
---@param block StatBlock
---@param text string
local function read_head(block, text)
  local title, ending = title_of(text)
  local lower, kind_at = text:lower(), nil
  for first, word, last in lower:gmatch("()(%a+)()") do
    local kind, rest = lower:match("^%s+(%a+)(.*)$", last)
    if SIZES[word] and TYPES[kind] then
      -- The last counts, since a title such as Small Animal Swarm comes first.
      block.size, block.kinds, kind_at = SIZES[word], { [kind] = true }, first
      for subtype in (rest:match("^[%a ]-(%b())") or ""):gmatch("%a+") do
        block.kinds[subtype] = block.kinds[subtype] or not TYPES[subtype]
      end
    end
  end
  if kind_at and kind_at <= ending then
    -- The challenge rating follows the kind, or there is no title.
    title = text:sub(1, kind_at - 1):match("^%s*([^\n]*)\n") or ""
  end
  local is_title = title:find("%a") and not title:find("^CR%s") and not printed.is_sentence(title)
  block.title = is_title and title or nil
end

--- Where the name begins that stands at the end of a text.
---@param text string
---@return integer
local function start_of_name(text)
  local start, rest = #text + 1, text
  for _ = 1, MOST_ABILITY_WORDS do
    local before, word = rest:match("^(.-)([%w'/-]+) ?$")
    if word == nil or not (word:find("^%u") or LINKING_WORDS[word] or start > #text) then
      break
    end
    rest, start = before, not LINKING_WORDS[word] and #before + 1 or start
  end
  return start
end

--- Each starts as in `Slime (Ex)`. Returns what comes before the first.
---@param block StatBlock
---@param text string
---@return string
local function read_abilities(block, text)
  local lead, from, ability = text, 1, nil
  for position, kind in text:gmatch("()%(([ES][xup])%f[%A][%a, ]*%)") do
    local at = position --[[@as integer]]
    if kind == "Ex" or kind == "Su" or kind == "Sp" then
      local window = math.max(from, at - 2 * LONGEST_NAME)
      local start = window - 1 + start_of_name(text:sub(window, at - 1))
      if ability then
        ability.text = text:sub(from, start - 1)
      else
        lead = text:sub(1, start - 1)
      end
      ability, from = { name = printed.trim(text:sub(start, at - 1)), text = text:sub(at) }, at
      table.insert(block.abilities, ability)
    end
  end
  return lead
end

---@param pasted string
---@return StatBlock
function statblock.read(pasted)
  local text = printed.plain(pasted):gsub("%(([Tt]ouch ?%d+[^()]*)%)", ", %1")
  ---@type StatBlock
  local block = {
    figures = {},
    lacks = {},
    feats = {},
    hit_dice = {},
    attacks = {},
    unread = {},
    kinds = {},
    abilities = {},
    pieces = layout.pieces(text),
  }
  local lists = {}
  for _, piece in ipairs(block.pieces) do
    if layout.FIGURES[piece.key] then
      read_figure(block, piece)
    elseif piece.key == "head" then
      read_head(block, piece.text)
    elseif piece.key == "melee" or piece.key == "ranged" then
      piece.text = attack_lines.read(block, piece.text, piece.key)
    elseif piece.key == "abilities" then
      piece.text = read_abilities(block, piece.text)
    end
    lists[#lists + 1] = not layout.PROSE[piece.key] and piece.text:lower() or nil
  end
  for _, feat in ipairs(FEATS) do
    local is_listed = table.concat(lists, " "):find((feat:gsub("_", "%%s+")))
    block.feats[#block.feats + 1] = is_listed and feat or nil
  end
  return block
end

--- The host ends an unquoted name at its first word, but in `Dire Wolf Init +2`, or a line `Dire Wolf CR 3`, it plainly runs on.
---@param name string
---@param pasted string What followed it.
---@return string name
---@return string text
function statblock.whole_name(name, pasted)
  local opening = pasted:match("^[^\r\n]-%s()%(?CR ?[%d/]+%)?[ \t]*[\r\n]")
    or math.min(pasted:find("%f[%a][Ii]nit") or math.huge, pasted:find("%f[%a]AC%s") or math.huge)
  local rest = opening < LONGEST_NAME and pasted:sub(1, opening - 1):match("^([%w ()'-]*[%w)])%s+$")
  local head = rest and statblock.read(rest)
  if not head or #name + #rest >= LONGEST_NAME or next(head.figures) or head.size then
    return name, pasted
  end
  for word in rest:gmatch("%S+") do
    local is_prose = word:find("^%l") and not name:find("^%l") and word ~= "of" and word ~= "the"
    if is_prose or HEADINGS[word:lower()] or game.fold(word) == game.fold(name) then
      return name, pasted
    end
  end
  return name .. " " .. rest, pasted:sub(opening)
end

return statblock
