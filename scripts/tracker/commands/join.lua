local assignments = require("core.lib.assignments")
local health = require("core.lib.health")
local roster = require("tracker.lib.roster")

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
    local newcomer = roster.take_profile(args.stats) --[[@as Newcomer]]
    newcomer.stats, newcomer.hp = assignments.stats(ctx, args.stats)
    newcomer.player = ctx.player
    local character = roster.create(ctx, args.name, newcomer)
    args.made = { character }
    ctx:reply(
      "{player} joins as **{name}** ({health}).",
      { player = ctx.player, name = character, health = health.numbers(character) }
    )
    return args.made
  end,
}
