local casters = require("tracker.lib.casters")
local casts = require("tracker.lib.casts")
local counters = require("tracker.lib.counters")
local pages = require("tracker.lib.pages")
local permissions = require("tracker.lib.permissions")
local sides = require("tracker.lib.sides")

--- Among spells alone, "Daze (spell)" needs no mark to tell it from the condition.
---@return { label: string, value: string }[]
local function spells()
  local found = {}
  for _, definition in ipairs(game.definitions("effect")) do
    if definition.fields.casting and definition.tags.spell and not definition.hidden then
      table.insert(found, { label = (definition.name:gsub(" %(spell%)$", "")), value = definition.id })
    end
  end
  return found
end

--- Refuses, with a button for each whom the caster may mean.
---@param ctx Context
---@param cast Cast
local function ask_whom(ctx, cast)
  local buttons = {}
  for position, target in ipairs((pages.slice(sides.targets(ctx, cast.caster)))) do
    local args = table.clone(cast.args)
    args.targets, args.source = { target }, cast.caster
    buttons[position] = { label = target, command = ctx.command, args = args }
  end
  game.refuse("Whom is {spell} cast on?", { spell = cast.spell }, { buttons = buttons, private = true })
end

---@param name string
---@param least integer
---@param most integer
---@param description string
---@return Argument
local function figure(name, least, most, description)
  return {
    name = name,
    type = "integer",
    keyword = name,
    optional = true,
    min = least,
    max = most,
    description = description,
  }
end

---@type Command
return {
  description = "Cast a spell, at the caster's level and DC",
  world = "tables",
  tags = permissions.SPENDING,
  despite = "all",
  args = {
    { name = "spell", type = "choice", choices = spells, prompt = "Which spell?" },
    { name = "targets", type = "bearers", optional = true, description = "By default the caster" },
    {
      name = "source",
      type = "character",
      keyword = "by",
      optional = true,
      description = "By default your character, or for a GM whoever has the turn",
    },
    { name = "form", type = "name", keyword = "as", optional = true, description = "Such as fire" },
    figure("slot", 1, 9, "A higher slot than the spell needs"),
    figure("level", 1, 40, "In place of the caster's, as for a scroll"),
    figure("dc", 1, 99, "In place of the caster's"),
    { name = "duration", type = "duration", keyword = "for", optional = true },
    { name = "free", type = "flag", description = "Spends no slot" },
    {
      name = "again",
      type = "flag",
      description = "Adds targets to the spell that the caster concentrates on",
    },
    { name = "secret", type = "flag", description = "Only GMs know of it" },
    counters.SPENDING,
  },
  actor = function(ctx, args)
    return permissions.intended_actor(ctx, args.source)
  end,
  run = function(ctx, args)
    local caster = permissions.actor(ctx, args.source)
    if args.secret and not ctx.is_gm then
      game.refuse("Only the GM can make a spell secret.")
    end
    permissions.check_able(caster, "cast")
    local spell = game.definition("effect", args.spell)
    local cast = casters.prepare(ctx, caster, spell, args)
    if args.targets == nil and spell.tags.hostile and not spell.tags.standing then
      ask_whom(ctx, cast)
    end
    casts.play(cast)
  end,
}
