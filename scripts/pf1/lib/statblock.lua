-- Finds the figures in a pasted stat block. It knows the layout, and none of the rules.
local statblock = {}

local MOST_ATTACKS, LONGEST_NAME = 6, 32

-- Lua's patterns work on bytes, so each of these is replaced by itself.
local PLAIN = {
  ["–"] = "-",
  ["—"] = "-",
  ["−"] = "-",
  ["‑"] = "-",
  ["‐"] = "-",
  ["‒"] = "-",
  ["×"] = "x",
  ["\194\160"] = " ",
  ["%*"] = "",
}

local LABELS = {
  init = { "init", "initiative" },
  ac = { "ac" },
  touch = { "touch" },
  flatfooted = { "flat%-?%s*footed", "ff" },
  hp = { "hp" },
  fort = { "fort", "fortitude" },
  ref = { "ref", "reflex" },
  will = { "will" },
  speed = { "speed", "spd", "speed%s+%a+" },
  bab = { "base%s+atk", "base%s+attack", "bab" },
  cmb = { "cmb" },
  cmd = { "cmd" },
}
local ABILITIES = { "str", "dex", "con", "int", "wis", "cha" }
local HEADINGS = { cr = true, xp = true, defense = true }
local FEATS = { "combat_reflexes", "uncanny_dodge", "weapon_finesse" }
local AFTER_ATTACKS = { "ranged%s", "space%s", "special%s", "spell", "statistics", "tactics", "str%s+[%d-]" }

---@class PrintedAttack
---@field name string
---@field bonus number
---@field ranged boolean
---@field touch boolean
---@field damage string What stands in the brackets, such as `1d4+1/19-20`.

---@class StatBlock
---@field figures table<string, number?> By the keys of LABELS, the abilities, `hit_dice`, `melee` and `ranged`.
---@field lacks table<string, boolean> Abilities printed as a dash.
---@field feats string[]
---@field hit_dice { count: integer, sides: integer }[]
---@field ac_parts { label: string, add: number }[]?
---@field attacks PrintedAttack[]
---@field unread string[] Pieces that stood where a figure should.

--- The number after a label, and where it ends.
---@param text string
---@param label string
---@param sign string The pattern of what may come before the digits.
---@return number?
---@return integer?
local function after(text, label, sign)
  local _, last, digits = text:find("%f[%a]" .. label .. "[%s:]*(" .. sign .. "%d%d?%d?%d?%d?%d?)%f[^%w]")
  return digits and tonumber((digits:gsub("[%s+]", ""))), last
end

--- The brackets that follow AC. What comes after a semicolon or a "vs." holds only sometimes.
---@param block StatBlock
---@param text string From the AC on.
local function read_ac_parts(block, text)
  local inside = text:gsub("%f[%a]hp%f[%A].*", ""):sub(1, 300):match("%((%s*[+-]%s*%d+%s*%a[^)]*)%)")
  if inside == nil then
    return
  end
  local always, sometimes = inside:match("^([^;]*);?%s*(.*)$")
  block.ac_parts = {}
  for piece in always:gmatch("[^,%s][^,]*") do
    local sign, digits, label = piece:match("^([+-])%s*(%d%d?%d?)%s*(%a.-)%s*$")
    if label and not label:find("%f[%a]vs%f[%A]") then
      table.insert(block.ac_parts, { label = label, add = tonumber(digits) * (sign == "-" and -1 or 1) })
    else
      table.insert(block.unread, piece)
    end
  end
  if sometimes ~= "" then
    table.insert(block.unread, sometimes)
  end
end

--- The brackets that follow hp, such as `(3 HD; 2d8+1d10+6)`.
---@param block StatBlock
---@param text string From the end of the HP on.
local function read_hit_dice(block, text)
  local inside, total = text:match("^[%a%s]-(%b())") or "", nil
  for count, sides in inside:gmatch("(%d%d?)d(%d%d?)") do
    table.insert(block.hit_dice, { count = tonumber(count), sides = tonumber(sides) })
    total = (total or 0) + tonumber(count)
  end
  block.figures.hit_dice = tonumber(inside:match("(%d%d?)%s*hd")) or total
end

---@param block StatBlock
---@param text string
local function read_abilities(block, text)
  -- Poisons and spells name abilities too, so prefer the line that lists them.
  local line = text:sub(text:find("%f[%a]str[%s:]*[%d-]+[,;%s]+dex") or 1)
  for _, ability in ipairs(ABILITIES) do
    block.figures[ability] = after(line, ability, "")
    block.lacks[ability] = not block.figures[ability]
      and line:find("%f[%a]" .. ability .. "[%s:]*%-+%f[^%d-]") ~= nil
  end
end

--- A line such as `Melee bite +7 (1d8+4), 2 claws +7/+2 (1d4+4/19-20)`, or just `Melee +7`.
---@param block StatBlock
---@param text string With its capitals, which the weapons' names keep.
---@param kind "melee"|"ranged"
local function read_attacks(block, text, kind)
  local _, last = text:lower():find("%f[%a]" .. kind .. "[%s:]+")
  if last == nil then
    return
  end
  local line = text:sub(last + 1, last + 400):match("^[^;]*"):gsub("ranged touch", "touch")
  for _, label in ipairs(AFTER_ATTACKS) do
    line = line:sub(1, (line:lower():find("[%s,]" .. label .. "[^(]") or #line + 1) - 1)
  end
  for head, damage in line:gmatch("([^()]+)(%b())") do
    local name, bonus, rest = head:gsub("/[+-]%d+", ""):match("^(.*)([+-]%d%d?%d?)([%a%s]*)$")
    if name and #block.attacks < MOST_ATTACKS then
      block.figures[kind] = block.figures[kind] or tonumber(bonus)
      table.insert(block.attacks, {
        name = name:gsub("%s+", " "):gsub("^[ ,]*", ""):gsub("^or ", ""):gsub("^and ", ""):gsub(" $", ""),
        bonus = tonumber(bonus),
        ranged = kind == "ranged",
        touch = (name .. rest):lower():find("touch", 1, true) ~= nil,
        damage = damage:sub(2, -2):lower(),
      })
    end
  end
  local first_entry = line:match("^[^,\n(]*"):gsub("/[+-]%d+", "")
  block.figures[kind] = block.figures[kind] or tonumber(first_entry:match("^.*([+-]%d%d?%d?)") or "")
end

---@param pasted string
---@return StatBlock
function statblock.read(pasted)
  for fancy, plain in pairs(PLAIN) do
    pasted = pasted:gsub(fancy, plain)
  end
  local text, ends = pasted:lower(), {}
  ---@type StatBlock
  local block = { figures = {}, lacks = {}, feats = {}, hit_dice = {}, attacks = {}, unread = {} }
  for key, labels in pairs(LABELS) do
    -- "+4 dodge bonus to AC, -2 AC" and "touch +5" are not the figures of those names.
    local sign = (key == "ac" or key == "touch") and "" or "[+-]?%s?"
    for _, label in ipairs(labels) do
      if block.figures[key] == nil then
        block.figures[key], ends[key] = after(text, label, sign)
      end
    end
  end
  if ends.ac then
    read_ac_parts(block, text:sub(ends.ac + 1))
  end
  if ends.hp then
    read_hit_dice(block, text:sub(ends.hp + 1))
  end
  read_abilities(block, text)
  read_attacks(block, pasted, "melee")
  read_attacks(block, pasted, "ranged")
  for _, feat in ipairs(FEATS) do
    if text:find((feat:gsub("_", "%%s+"))) then
      table.insert(block.feats, feat)
    end
  end
  return block
end

--- The host ends an unquoted name at its first word, but in `Dire Wolf Init +2` it plainly runs on.
---@param name string
---@param pasted string What followed it.
---@return string
function statblock.whole_name(name, pasted)
  local opening = math.min(pasted:find("%f[%a][Ii]nit") or math.huge, pasted:find("%f[%a]AC%s") or math.huge)
  local rest = opening < LONGEST_NAME and pasted:sub(1, opening - 1):match("^([%w ()'-]*[%w)])%s+$")
  if not rest or #name + #rest >= LONGEST_NAME or next(statblock.read(rest).figures) then
    return name
  end
  for word in rest:gmatch("%S+") do
    local is_prose = word:find("^%l") and not name:find("^%l") and word ~= "of" and word ~= "the"
    if is_prose or HEADINGS[word:lower()] or game.fold(word) == game.fold(name) then
      return name
    end
  end
  return name .. " " .. rest
end

return statblock
