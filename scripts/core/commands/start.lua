local health = require("core.lib.health")

---@type Command
return {
  description = "Make your character",
  world = "shared",
  despite = { "dead" },
  args = { { name = "name", type = "name", prompt = "What is your character's name?" } },
  run = function(ctx, args)
    if ctx.character and ctx.character.alive then
      game.refuse("You already play {name}.", { name = ctx.character })
    end
    if game.find(args.name) then
      game.refuse("The name {name} is taken. Choose another.", { name = args.name })
    end
    local character = game.place():spawn({ name = args.name, player = ctx.player })
    ctx:reply("Welcome, **{name}** ({health}).", { name = character, health = health.numbers(character) })
  end,
}
