-- Rolling damage into typed parts.
local damage_types = require("tracker.lib.damage_types")
local terms = require("tracker.lib.terms")

local damage = {}

---@class DamagePart
---@field amount number
---@field types table<string, boolean> Empty for a plain number. A weapon's has `physical`.
---@field score? string The ability that it harms in place of HP.

---@class DamageRoll
---@field parts DamagePart[]
---@field shown string[] Each expression with its dice.

---@return DamageRoll
function damage.none()
  return { parts = {}, shown = {} }
end

---@param label string?
---@return DamagePart
local function part_of(label)
  local part, families = { amount = 0, types = {} }, {}
  for _, word in ipairs(damage_types.read(label or "")) do
    local family = damage_types.family(word)
    part.types[word], families[family or "unknown"] = true, true
    part.score = family == "score" and word ~= "drain" and word or part.score
  end
  -- Silver or magic, and nothing else, describes a weapon.
  if families.weapon or families.quality and not families.energy and not families.score then
    part.types.physical = true
  end
  return part
end

--- A number belongs to the dice before it, and a label after a number covers all that has none yet.
--- So `1d8+3[slashing]` and `1d8[slashing]+3` are one part, and `1d8+1d6[fire]` is two.
---@param summands { total: number, label?: string, has_dice: boolean }[]
---@return DamagePart[]
local function parts_of(summands)
  local groups = {}
  for _, term in ipairs(summands) do
    local last = groups[#groups]
    local is_number = not term.has_dice
    if
      last and (last.label == nil and (is_number or term.label == nil) or is_number and term.label == nil)
    then
      last.total, last.label = last.total + term.total, last.label or term.label
    else
      table.insert(groups, { total = term.total, label = term.label })
    end
  end
  local parts = {}
  for position, group in ipairs(groups) do
    parts[position] = part_of(group.label)
    parts[position].amount = math.floor(group.total)
  end
  return parts
end

--- Rolls more dice into a roll.
---@param roll DamageRoll
---@param dice string|number
---@param bonus? number Added to the first of their parts, unless that harms an ability.
function damage.add(roll, dice, bonus)
  local parts, shown = { { amount = dice, types = {} } }, tostring(dice)
  if type(dice) == "string" then
    local _, rolled = game.roll(damage_types.bracket(dice))
    parts, shown = parts_of(rolled.terms), rolled.shown
  end
  if bonus and bonus ~= 0 and not parts[1].score then
    parts[1].amount = parts[1].amount + bonus
    shown = string.format("%s %s %d", shown, bonus < 0 and "-" or "+", math.abs(bonus))
  end
  table.move(parts, 1, #parts, #roll.parts + 1, roll.parts)
  table.insert(roll.shown, shown)
end

---@param dice string|number
---@return DamageRoll
function damage.roll(dice)
  local roll = damage.none()
  damage.add(roll, dice)
  return roll
end

--- Makes the parts without a type of their own count as the weapon's, as sneak attack does.
---@param roll DamageRoll
---@param qualities? string[] What the weapon counts as besides, such as `magic`.
function damage.of_weapon(roll, qualities)
  local first = roll.parts[1]
  local own = next(first.types) and first.types or { physical = true }
  for _, part in ipairs(roll.parts) do
    if next(part.types) == nil or part.types.precision then
      local is_precise = part.types.precision
      part.types, part.score = table.clone(own), first.score
      part.types.precision = is_precise
    end
    for _, quality in ipairs(part.types.physical and qualities or {}) do
      part.types[quality] = true
    end
  end
end

---@param roll DamageRoll
---@return number
function damage.total(roll)
  local total = 0
  for _, part in ipairs(roll.parts) do
    total = total + part.amount
  end
  return math.max(total, 0)
end

--- For dice that could not be checked: takes out the words that are no type, with a warning for each.
---@param roll DamageRoll
---@return Text[]
function damage.drop_unknown(roll)
  local warnings = {}
  for _, part in ipairs(roll.parts) do
    for word in pairs(part.types) do
      if damage_types.family(word) == nil then
        part.types[word] = nil
        local values = { word = word, hint = game.suggestion(word, damage_types.BARE) }
        table.insert(warnings, game.text('"{word}" is no type of damage, and is only a label.{hint}', values))
      end
    end
  end
  return warnings
end

--- For a template: `shown` and `total`.
---@param roll DamageRoll
---@return Values
function damage.values(roll)
  return { shown = terms.within(table.concat(roll.shown, " + ")), total = damage.total(roll) }
end

--- Refuses typed dice that cannot be rolled, or that have a word which is no type. It rolls nothing.
---@param ctx Context
---@param dice string|number
---@return any english The same dice, fit to be rolled or stored.
function damage.check(ctx, dice)
  dice = type(dice) == "string" and damage_types.in_english(dice) or dice
  local text = damage_types.bracket(tostring(dice))
  ctx:read("dice", text)
  for label in text:gmatch("%[(.-)%]") do
    for _, word in ipairs(damage_types.read(label)) do
      damage_types.check(word)
    end
    if part_of(label).types.drain and not part_of(label).score then
      game.refuse("Say which ability is drained, as in 1d4[con drain].")
    end
  end
  return dice
end

--- An argument for dice that may have types.
---@param name string
---@param description string
---@param keyword? string With one, it is optional.
---@return Argument
function damage.argument(name, description, keyword)
  return {
    name = name,
    type = "dice",
    min = 0,
    choices = damage_types.BARE,
    keyword = keyword,
    optional = keyword ~= nil,
    description = description,
  }
end

return damage
