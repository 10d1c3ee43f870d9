-- Weapons, natural ones too: items with the tag `weapon`, of a definition that the ruleset names.
local assignments = require("core.lib.assignments")
local damage = require("tracker.lib.damage")
local damage_types = require("tracker.lib.damage_types")
local effects = require("core.lib.effects")
local ruleset = require("tracker.lib.ruleset")
local terms = require("tracker.lib.terms")
local words = require("tracker.lib.words")

local weapons = {}

---@class WeaponSpec
---@field [string] any A field of the ruleset's weapon, or one of its stats that are tagged `gear`.
---@field name string
---@field bonus? number The whole attack bonus, as a sheet has it.

---@param character Character
---@return ItemInstance[]
function weapons.of(character)
  local found = {}
  for _, item in ipairs(character:items()) do
    found[#found + 1] = item.definition.tags.weapon and item or nil
  end
  return found
end

--- The item of exactly this name, weapon or not.
---@param owner Character
---@param name string
---@return ItemInstance?
function weapons.item_called(owner, name)
  for _, item in ipairs(owner:items()) do
    if game.fold(item.name) == game.fold(name) then
      return item
    end
  end
end

--- The weapon that a typed name means, or a refusal.
---@param owner Character
---@param typed string
---@return ItemInstance
function weapons.required(owner, typed)
  local all = weapons.of(owner)
  return words.find(all, typed)
    or words.find(all, (typed:gsub("s$", "")))
    or game.refuse(
      "{owner} has no weapon called {typed}.{hint}",
      { owner = owner, typed = typed, hint = words.hint(all, typed) }
    )
end

--- The dice that it adds to a hit, by itself and through the `extra_dice` of the effects on it.
---@param weapon ItemInstance?
---@param known_only? boolean Leaves out those of secret effects.
---@return string[]
function weapons.extra_dice(weapon, known_only)
  local dice = { weapon and weapon.fields.extra ~= "" and weapon.fields.extra or nil }
  for _, effect in ipairs(weapon and effects.known(weapon:effects(), not known_only) or {}) do
    dice[#dice + 1] = not effect.dormant and effect.fields.extra_dice or nil
  end
  return dice
end

--- For a ruleset's `describe`: its figures, with the weapon's extra dice and riders after them.
---@param weapon ItemInstance
---@param bonus string
---@param details any[]
---@return Text
function weapons.figures(weapon, bonus, details)
  ---@type any[]
  local more = weapons.extra_dice(weapon, true)
  for position, dice in ipairs(more) do
    more[position] = terms.within(dice)
  end
  for _, rider in ipairs(words.list(weapon.fields.rider)) do
    table.insert(more, terms.power(rider))
  end
  local template = #more > 0 and "{bonus} ({details}, plus {more})" or "{bonus} ({details})"
  return game.text(template, { bonus = bonus, details = details, more = more })
end

--- The stats that an item has of its own, by key.
---@return table<string, Definition>
function weapons.gear_stats()
  local found = {}
  for _, stat in ipairs(game.definitions("stat")) do
    found[stat.key] = stat.tags.gear and stat or found[stat.key]
  end
  return found
end

--- Gives a character a new item, equipped if its slot is free, or changes the one of that name.
---@param owner Character
---@param definition Definition
---@param name string
---@param given Values Its own stats and its fields, as typed.
---@return ItemInstance
function weapons.put_item(owner, definition, name, given)
  local item, is_slot_free = weapons.item_called(owner, name), true
  if item and item.definition.id ~= definition.id then
    game.refuse("{owner} already has a {item}. Choose another name.", { owner = owner, item = item })
  elseif item == nil then
    for _, other in ipairs(owner:items()) do
      is_slot_free = is_slot_free and not (other.equipped and other.definition.slot == definition.slot)
    end
    item = owner:give(definition, 1, { name = name })
    if is_slot_free and definition.slot then
      item:equip()
    end
  end
  local own_stats, fields = weapons.gear_stats(), {}
  for key, value in pairs(given) do
    if own_stats[key] and type(value) ~= "number" then
      game.refuse("{stat} must be a number.", { stat = key })
    elseif own_stats[key] then
      item:set_base(own_stats[key], value)
    else
      fields[key] = type(definition.fields[key]) == "string" and words.is_none(value) and "" or value
    end
  end
  for key, value in pairs(assignments.fields(definition, fields)) do
    item[key] = value
  end
  return item
end

---@return AttackRules
function weapons.rules()
  return ruleset.current().attacks or game.refuse("This table's rules have no attacks.")
end

--- Makes a weapon, or changes what is given of the one of that name.
---@param owner Character
---@param spec WeaponSpec
---@return ItemInstance
function weapons.set(owner, spec)
  local rules, given = weapons.rules(), table.clone(spec) --[[@as Values]]
  given.name, given.bonus = nil, nil
  local weapon = weapons.put_item(owner, game.definition("item", rules.weapon), spec.name, given)
  if spec.bonus then
    local attack = weapons.gear_stats().attack
    weapon:set_base(attack, weapon:base(attack) + spec.bonus - rules.usual_bonus(owner, weapon))
  end
  return weapon
end

--- Splits `Flame Tongue 1d8 + 1d6 fire` into the name and the dice, if there are any.
---@param ctx Context
---@param text string
---@return string name
---@return string? dice
function weapons.read(ctx, text)
  text = text:gsub("%f[^%s(]%d*[%a\128-\255]+%d", words.dice)
  local name, dice = text:match("^(.-%S)%s+(%(?%d*[dD]%d.*)$")
  if name == nil then
    name, dice = text:match("^(.*%S)%s+(%d[^%s%[]*%s*%b[])$")
  end
  if name == nil then
    name, dice = text:match("^(.*%S)%s+(%d[%d+-]*[%a\128-\255 ]*)$")
  end
  if dice then
    dice = damage.check(ctx, dice)
  end
  return ctx:read("name", name or text), dice and damage_types.bracket(dice):gsub("%s+%[", "[")
end

return weapons
