local health = require("core.lib.health")
local sheets = require("tracker.lib.sheets")
local traits = require("tracker.lib.traits")

---@type Command
return {
  description = "Make your character",
  world = "tables",
  despite = "all",
  args = {
    { name = "name", type = "name", prompt = "What is your character's name?" },
    {
      name = "stats",
      type = "pairs",
      optional = true,
      description = "Such as class=Cleric party=Heroes hp=20",
    },
  },
  run = function(ctx, args)
    local sheet, newcomer = traits.newcomer(ctx, args.stats)
    newcomer.player = ctx.player
    local character = sheets.create(ctx, args.name, sheet, newcomer)
    args.made = { character }
    ctx:reply(
      "{player} joins as **{name}** ({health}).",
      { player = ctx.player, name = character, health = health.numbers(character) }
    )
    return args.made
  end,
}
