-- The command /weapon, which each ruleset has for its own kind of weapon.
local damage = require("tracker.lib.damage")
local health = require("core.lib.health")
local permissions = require("tracker.lib.permissions")
local repeats = require("tracker.lib.repeats")
local riders = require("tracker.lib.riders")
local routines = require("tracker.lib.routines")
local terms = require("tracker.lib.terms")
local weapons = require("tracker.lib.weapons")
local words = require("tracker.lib.words")

local arming = {}

---@param ctx Context
---@param owner Character
---@param typed string
local function remove(ctx, owner, typed)
  local item = weapons.item_called(owner, typed) or weapons.required(owner, typed)
  local values, rest = { owner = owner, item = terms.name(item) }, {}
  for _, entry in ipairs(words.list(routines.of(owner))) do
    local name = routines.read_entry(entry):gsub("s$", "")
    rest[#rest + 1] = words.find(weapons.of(owner), name) ~= item and entry or nil
  end
  routines.set(owner, table.concat(rest, ", "))
  item:delete()
  ctx:reply("{owner} no longer has {item}.", values, { private = health.is_secret(owner) })
end

---@param ctx Context
---@param args Values
---@return ItemInstance
local function make(ctx, args)
  local owner, spec = args.owner, args.details
  -- `Claw 2` is a name if there is such a weapon, and else a claw that deals 2.
  if weapons.item_called(owner, args.weapon) then
    spec.name = args.weapon
  else
    local name, dice = weapons.read(ctx, args.weapon)
    spec.name, spec.dice = name, dice or spec.dice
  end
  if spec.dice == nil and not weapons.item_called(owner, spec.name) then
    game.refuse("Give the weapon a name and then its dice, as in Longsword 1d8.")
  end
  for _, key in ipairs({ "dice", "extra" }) do
    if spec[key] and not words.is_none(spec[key]) then
      spec[key] = damage.check(ctx, spec[key])
    end
  end
  if spec.bonus then
    words.integer("bonus", spec.bonus, -99, 99)
  end
  if spec.rider and not words.is_none(spec.rider) then
    spec.rider = riders.check(ctx, weapons.rules(), owner, spec.rider)
  end
  return weapons.set(owner, spec)
end

---@param details string Describes the pairs.
---@param check? fun(weapon: ItemInstance) Refuses one that the ruleset cannot use.
---@return Command
function arming.command(details, check)
  return {
    description = "Make, change or remove a weapon or a natural attack",
    world = "tables",
    tags = permissions.EDITING,
    despite = "all",
    args = {
      { name = "owner", type = "characters" },
      {
        name = "weapon",
        type = "text",
        prompt = "Type its name and its dice, such as Longsword 1d8[slashing].",
      },
      { name = "details", type = "pairs", optional = true, description = details },
      { name = "remove", type = "flag" },
    },
    before = repeats.for_each_owner,
    run = function(ctx, args)
      permissions.check_owns(ctx, args.owner)
      if args.remove then
        return remove(ctx, args.owner, args.weapon)
      end
      local weapon = make(ctx, args)
      if check then
        check(weapon)
      end
      local values =
        { owner = args.owner, weapon = weapon, figures = weapons.rules().describe(args.owner, weapon) }
      ctx:reply("{owner} now has **{weapon}** {figures}.", values, { private = health.is_secret(args.owner) })
      return weapon
    end,
  }
end

return arming
