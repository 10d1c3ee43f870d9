-- What each derived stat is made of. One recipe serves two readings: the stat as it stands
-- now, and the figure on the character sheet, which no effect has touched.
local abilities = require("pf1.lib.abilities")
local assignments = require("core.lib.assignments")
local bonuses = require("pf1.lib.bonuses")
local defense = require("pf1.lib.defense")
local skills = require("pf1.lib.skills")

local sheet = {}

local TINY = 2

---@class Reading
---@field stat fun(character: Character, stat: string): number
---@field modifier fun(character: Character, ability: string): integer
---@field parts fun(character: Character, stat: string): Part[]

---@alias Recipe fun(character: Character, read: Reading): Part[]

---@param label string
---@param add number
---@param kind? string
---@return Part
local function part(label, add, kind)
  return { label = label, add = add, type = kind }
end

---@type Recipe
local function touch(character, read)
  local dex = math.min(read.modifier(character, "dex"), read.stat(character, "max_dex"))
  return {
    part("Dex", dex, "ability"),
    part("Size", read.stat(character, "size"), "size"),
    part("Dodge", read.stat(character, "dodge"), "dodge"),
    part("Deflection", read.stat(character, "deflection"), "deflection"),
    part("Other", read.stat(character, "misc_ac")),
  }
end

---@type Recipe
local function ac(character, read)
  local parts = touch(character, read)
  table.insert(parts, part("Armor", read.stat(character, "armor"), "armor"))
  table.insert(parts, part("Shield", read.stat(character, "shield"), "shield"))
  table.insert(parts, part("Natural armor", read.stat(character, "natural"), "natural"))
  for _, item in ipairs(character:items("armor")) do
    if item.equipped then
      table.insert(parts, part(item.name, item:stat("armor"), item.definition.slot))
    end
  end
  return parts
end

--- A group hands on its modifiers but not its base, so the recipes below name that as a part.
---@type Recipe
local function ac_against(character, read)
  local parts = ac(character, read)
  table.insert(parts, 1, part("Base AC", character:base("ac")))
  return parts
end

---@param character Character
---@param read Reading
---@param label string
---@param size_sign integer Being big helps a maneuver and hinders an attack.
---@return Part[]
local function attack(character, read, label, size_sign)
  return {
    part("Base attack", read.stat(character, "bab")),
    part(label, read.modifier(character, label:lower()), "ability"),
    part("Size", size_sign * read.stat(character, "size"), "size"),
    part("All attacks", character:base("attack")),
  }
end

---@param label string
---@param group string
---@return Recipe
local function ability_roll(label, group)
  return function(character, read)
    return {
      part(label, read.modifier(character, label:lower()), "ability"),
      part("All " .. group, character:base(group)),
    }
  end
end

---@type table<string, Recipe>
local RECIPES = {
  ac = ac,
  ac_melee = ac_against,
  ac_ranged = ac_against,
  touch = touch,
  fort = ability_roll("Con", "saves"),
  ref = ability_roll("Dex", "saves"),
  will = ability_roll("Wis", "saves"),
  init = ability_roll("Dex", "checks"),

  melee = function(character, read)
    local is_deft = read.stat(character, "weapon_finesse") > 0
      and read.modifier(character, "dex") > read.modifier(character, "str")
    return attack(character, read, is_deft and "Dex" or "Str", 1)
  end,

  ranged = function(character, read)
    return attack(character, read, "Dex", 1)
  end,

  cmb = function(character, read)
    local is_deft = read.stat(character, "size") >= TINY
      or read.stat(character, "agile_maneuvers") > 0
        and read.modifier(character, "dex") > read.modifier(character, "str")
    return attack(character, read, is_deft and "Dex" or "Str", -1)
  end,

  cmd = function(character, read)
    local parts = {
      part("Base attack", read.stat(character, "bab")),
      part("Str", read.modifier(character, "str"), "ability"),
      part("Dex", read.modifier(character, "dex"), "ability"),
      part("Size", -read.stat(character, "size"), "size"),
    }
    for _, of_ac in ipairs(read.parts(character, "ac_melee")) do
      if defense.counts_for_cmd(of_ac) then
        table.insert(parts, of_ac)
      end
    end
    return parts
  end,

  damage = function(character, read)
    return { part("Str", read.modifier(character, "str"), "ability") }
  end,

  skills = function(character)
    return { part("All checks", character:base("checks")) }
  end,

  aoo = function(character, read)
    local has_feat = read.stat(character, "combat_reflexes") > 0
    return { part("Combat Reflexes", has_feat and math.max(read.modifier(character, "dex"), 0) or 0) }
  end,
}

for _, skill in ipairs(skills) do
  RECIPES[skill.id] = function(character, read)
    local parts = ability_roll(skill.ability, "checks")(character, read)
    table.insert(parts, part("All skills", character:base("skills")))
    return parts
  end
end

---@type Reading
local NOW = {
  stat = function(character, stat)
    return character:stat(stat)
  end,
  modifier = abilities.modifier,
  parts = function(character, stat)
    return character:explain(stat).parts
  end,
}

---@type Reading
local AT_REST
AT_REST = {
  stat = function(character, stat)
    return character:base(stat)
  end,
  modifier = function(character, ability)
    return abilities.modifier_of(character:base(ability))
  end,
  parts = function(character, stat)
    return RECIPES[stat](character, AT_REST)
  end,
}

--- A character's parts of a stat as it stands now, without those that are 0.
---@param character Character
---@param stat string
---@return Part[]
function sheet.parts(character, stat)
  local parts = {}
  for _, candidate in ipairs(RECIPES[stat](character, NOW)) do
    if candidate.add ~= 0 then
      table.insert(parts, candidate)
    end
  end
  return parts
end

--- A stat's `formula`. All that an item brings to a stat is its enhancement bonus.
---@param stat string
---@return fun(bearer: any): Part[]
function sheet.formula(stat)
  return function(bearer)
    if bearer.kind == "item" then
      return { part("Enhancement", bearer:stat("enhancement"), "enhancement") }
    end
    return RECIPES[stat] and sheet.parts(bearer, stat) or {}
  end
end

--- The figure on the sheet, which no effect has touched.
---@param character Character
---@param stat string
---@return number
function sheet.total(character, stat)
  return character:base(stat) + bonuses.sum(AT_REST.parts(character, stat))
end

--- Sets the bases so that the sheet shows these totals, whatever parts the character has.
---@param character Character
---@param totals table<string, number?> By bare id. Stats without a recipe are left alone.
function sheet.fit(character, totals)
  ---@param stat string
  local function fit(stat)
    if totals[stat] then
      character:set_base(stat, totals[stat] - bonuses.sum(AT_REST.parts(character, stat)))
    end
  end
  -- Other recipes build on the base of AC.
  fit("ac")
  for stat in pairs(RECIPES) do
    fit(stat)
  end
end

--- People type the totals on their sheets: `ac=16 dex=15` means AC 16, of which Dex gives 2.
---@param ctx Context
---@param characters Character[]
---@param given Values A command's pairs, which have been stored as bases.
function sheet.fit_typed(ctx, characters, given)
  local totals = {}
  for id, value in pairs((assignments.stats(ctx, given))) do
    totals[id:match("^pf1:(.*)") or id:match("^tracker:(.*)") or id] = value
  end
  for _, character in ipairs(characters) do
    sheet.fit(character, totals)
  end
end

return sheet
