local afflictions = require("tracker.lib.afflictions")
local assignments = require("core.lib.assignments")
local counters = require("tracker.lib.counters")
local damage = require("tracker.lib.damage")
local health = require("core.lib.health")
local improvising = require("tracker.lib.improvising")
local permissions = require("tracker.lib.permissions")
local powers = require("tracker.lib.powers")
local repeats = require("tracker.lib.repeats")
local ruleset = require("tracker.lib.ruleset")
local terms = require("tracker.lib.terms")
local threats = require("tracker.lib.threats")
local weapons = require("tracker.lib.weapons")
local words = require("tracker.lib.words")

local AS_TYPED =
  { "name", "on", "damage", "heal", "duration", "save", "ends", "spell_level", "concentration", "spending" }

---@param keyword string
---@param description string
---@return Argument
local function text_option(keyword, description)
  return { name = keyword, type = "text", keyword = keyword, optional = true, description = description }
end

--- Refuses now what /do would refuse in the middle of a fight, and puts what will be stored into English.
---@param ctx Context
---@param args Values
local function check(ctx, args)
  for _, key in ipairs({ "damage", "heal" }) do
    args[key] = args[key] and damage.check(ctx, args[key])
  end
  for _, key in ipairs({ "save", "ends" }) do
    args[key] = args[key] and threats.in_english(ctx, args[key])
  end
  local save = args.save and threats.read_save(ctx, args.save)
  local has_effect = args.effect or args.duration or next(args.fields)
  if save and (save.half or not has_effect) and not args.damage then
    game.refuse("That save has nothing to go against. Give the power damage, or an effect with: apply EFFECT")
  elseif (args.ends or args.concentration or save and save.repeats) and not has_effect then
    game.refuse("ends, repeat and concentration need an effect: apply EFFECT, or for DURATION.")
  elseif args.concentration and not words.find(game.definition("command", "apply").args, "casting") then
    game.refuse("This table's rules have no concentration.")
  elseif args.uses and args.spending then
    game.refuse("A power has uses of its own or spends a counter, and not both.")
  end
  local kind = args.effect and args.effect.tags.affliction and afflictions or improvising
  kind.in_english(args.fields)
  local fields, take_pairs = table.clone(args.fields), ruleset.current().take_pairs
  if take_pairs then
    take_pairs(args.effect, fields)
  end
  if args.effect and args.effect.tags.affliction then
    afflictions.prepare(ctx, args.effect, fields, save or nil)
  elseif args.effect then
    assignments.fields(args.effect, fields)
  else
    improvising.read(ctx, fields)
  end
end

-- What follows each of these keywords, to be read as such.
local KEYWORD_TYPES = { apply = "effect", damage = "dice", heal = "dice", ["for"] = "duration" }

--- The host takes an option that it cannot read for more of the name. This refuses it with the true cause.
---@param ctx Context
---@param name string
local function check_name(ctx, name)
  for word, rest_at in name:gmatch("%s(%S+)%f[%s]%s+()") do
    local keyword, rest = words.meant(word, { "apply", "damage", "heal", "for" }), name:sub(rest_at)
    if KEYWORD_TYPES[keyword] and (keyword == "apply" or rest:find("^[dD]?%d")) then
      ctx:read(KEYWORD_TYPES[keyword], rest)
    end
  end
end

--- A sheet outlives its table, so a power's duration names no character.
---@param args Values
local function generalize_duration(args)
  local edge, id = (args.duration or ""):match("^(until %a+ of) #(%d+)$")
  for _, owner in ipairs(edge and args.owner or {}) do
    if owner.id == tonumber(id) then
      args.duration = edge .. " source"
      return
    end
  end
  if edge then
    game.refuse('A power lasts until a turn of its user or its target, as in "until end of target".')
  end
end

--- Gives the power a counter of its own name, from `3/day` or `5-6`.
---@param owner Character
---@param name string
---@param typed string
local function give_uses(owner, name, typed)
  local max, reset = typed:match("^(%d+)%s*/%s*(.+)$")
  local is_count = typed:find("^%d+$") ~= nil
  local counter =
    { name = name, max = words.integer("uses", tonumber(max or is_count and typed or 1), 1, 9999) }
  counters.read_reset(counter, reset or is_count and "long" or typed)
  counters.set(owner, counter)
end

---@param typed string
---@return "between"|number
local function read_when(typed)
  if game.means(typed, "between") then
    return "between"
  end
  return tonumber(typed:match("^%-?%d+$") or "")
    or game.refuse('After "when" comes between, or a count such as 20.')
end

---@param ctx Context
---@param args Values
---@return Power
local function read(ctx, args)
  local owner, power = args.owner, {}
  check_name(ctx, args.name)
  check(ctx, args)
  for _, key in ipairs(AS_TYPED) do
    power[key] = args[key]
  end
  power.effect, power.fields = args.effect and args.effect.id, next(args.fields) and args.fields or nil
  power.weapon = args.weapon and weapons.required(owner, args.weapon).name
  power.when = args.when and read_when(args.when)
  if args.uses then
    give_uses(owner, args.name, args.uses)
    power.spending = counters.price(args.name, 1)
  elseif args.spending then
    local name, amount = counters.read_price(args.spending)
    power.spending = counters.price(counters.kept:required(owner, name).name, amount)
  end
  local is_aimed = power.damage
    or power.heal
    or power.weapon
    or power.effect
    or power.fields
    or power.duration
  power.on = power.on or is_aimed and (power.damage and power.save and "many" or "one") or "self"
  return power
end

---@type Command
return {
  description = "Write a spell or a special ability on a sheet, for /do and the turn's buttons",
  world = "tables",
  tags = permissions.EDITING,
  despite = "all",
  args = {
    { name = "owner", type = "characters" },
    { name = "name", type = "name", prompt = "What is the power called?" },
    damage.argument("damage", "As for /damage", "damage"),
    damage.argument("heal", "As for /heal", "heal"),
    { name = "effect", type = "effect", keyword = "apply", optional = true },
    {
      name = "fields",
      type = "pairs",
      optional = true,
      description = "That effect's fields, or without one the pairs of /effect",
    },
    { name = "duration", type = "duration", keyword = "for", optional = true },
    {
      name = "weapon",
      type = "name",
      keyword = "with",
      optional = true,
      description = "Makes it an attack with this",
    },
    text_option("save", "Such as ref 18 half"),
    text_option("ends", "A save that ends the effect"),
    threats.SPELL,
    { name = "concentration", type = "flag", description = "In 5e, its user concentrates on it" },
    { name = "on", type = "choice", keyword = "on", optional = true, choices = { "self", "one", "many" } },
    counters.SPENDING,
    text_option("uses", "A counter of its own: 3/day, 1/short, or a recharge such as 5-6"),
    text_option("when", "between, for between the turns of others, or a count such as 20"),
    { name = "remove", type = "flag" },
  },
  before = function(ctx, args)
    generalize_duration(args)
    repeats.for_each_owner(ctx, args)
  end,
  run = function(ctx, args)
    local owner, options = args.owner, { private = health.is_secret(args.owner) }
    permissions.check_owns(ctx, owner)
    if args.remove then
      local name = powers.kept:required(owner, args.name).name
      powers.remove(owner, name)
      ctx:reply("{owner} no longer has {name}.", { owner = owner, name = terms.power(name) }, options)
      return
    end
    local power = read(ctx, args)
    powers.set(owner, power)
    ctx:reply("{owner} can now /do {power}.", { owner = owner, power = powers.describe(power) }, options)
  end,
}
