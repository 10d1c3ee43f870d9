local health = require("core.lib.health")
local naming = require("core.lib.naming")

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
    naming.check(ctx, args.name)
    if ctx.answered and settings.confirm_names then
      game.refuse("Shall your character be called **{name}**?", args, {
        buttons = {
          { label = game.text("✅ Yes, {name}", args), command = "start", args = { name = args.name } },
          { label = "✏️ Another name", command = "start" },
        },
      })
    end
    if game.account(ctx.player.user).is_silent then
      ctx:silence(false)
    end
    local character = game.place():spawn({ name = args.name, player = ctx.player })
    ctx:reply("Welcome, **{name}** ({health}).", { name = character, health = health.numbers(character) })
  end,
}
