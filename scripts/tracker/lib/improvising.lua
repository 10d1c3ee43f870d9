-- Reads the pairs of /effect.
local assignments = require("core.lib.assignments")
local damage = require("tracker.lib.damage")
local damage_types = require("tracker.lib.damage_types")
local defences = require("tracker.lib.defences")
local traits = require("tracker.lib.traits")

local improvising = {}

local MOST_MODIFIERS = 32

---@param ctx Context
---@param name string
---@param stat Definition
---@param dice string
---@return string
local function bonus_dice(ctx, name, stat, dice)
  if not dice:find("[dD]%d") then
    game.refuse('{name} must be a number or dice, and "{value}" is neither.', { name = name, value = dice })
  elseif not stat.tags.rolled then
    game.refuse("{stat} is not added to a roll, so it takes a number and no dice.", { stat = stat })
  end
  damage.check(ctx, (dice:gsub("^[+-]", "")))
  return string.format(
    "%s=%s",
    stat.key,
    (damage_types.bracket(dice):gsub("(%a) +(%a)", "%1,%2"):gsub(" ", ""))
  )
end

--- Puts the values of the pairs into English, in place.
---@param given Values
function improvising.in_english(given)
  for name, value in pairs(given) do
    if type(value) == "string" and table.find(defences.KINDS, name) then
      given[name] = defences.in_english(name, value)
    elseif type(value) == "string" and value:find("%d") then
      given[name] = damage_types.in_english(value)
    end
  end
end

--- The `modifiers` and `fields` of an improvised effect, or a refusal.
---@param ctx Context
---@param typed Values
---@return ApplyOptions
function improvising.read(ctx, typed)
  local given = table.clone(typed)
  improvising.in_english(given)
  local bonus_type, once = given.type and tostring(given.type):lower(), traits.take_pair(given, "once")
  local fields = assignments.fields(game.definition("effect", "improvised"), { once = once or "no" })
  local taken = traits.take_defences(given) or {}
  for _, kind in ipairs(defences.KINDS) do
    fields[kind] = taken[kind] or ""
  end
  if given.hp then
    game.refuse("An effect changes stats, and HP is not one. Use max_hp, /damage or /heal.")
  end
  given.type = nil
  local amounts, dice, modifiers = {}, {}, {}
  for name, value in pairs(given) do
    local stat = ctx:read("stat", name)
    if type(value) == "number" then
      amounts[stat.id] = value
    else
      table.insert(dice, bonus_dice(ctx, name, stat, value))
    end
  end
  for _, stat in ipairs(game.definitions("stat")) do
    modifiers[#modifiers + 1] = amounts[stat.id]
      and { stat = stat.id, add = amounts[stat.id], type = bonus_type }
  end
  if #modifiers > MOST_MODIFIERS then
    game.refuse("An effect changes at most {most} stats.", { most = MOST_MODIFIERS })
  elseif fields.once and #dice == 0 then
    game.refuse("once is for dice that are added to one roll, as in saves=+1d6 once=yes.")
  end
  table.sort(dice)
  fields.bonus_dice, fields.moves_max_hp = table.concat(dice, " "), amounts["core:max_hp"] ~= nil
  return { modifiers = modifiers, fields = fields }
end

return improvising
