local account = require("core.lib.account")
local naming = require("core.lib.naming")

return account.command({
  description = "Give your character another name",
  world = "shared",
  who = "characters",
  -- A name is heard by everyone, so a mute stops this too.
  kind = "speech",
  despite = {},
  cooldown = "1d",
  args = { { name = "name", type = "name", prompt = "What is the new name? You can change it once a day." } },
  run = function(ctx, args)
    local character = ctx.character
    if args.name == character.name then
      game.refuse("That is your name already.")
    end
    naming.check(ctx, args.name)
    local text = game.text("{old} is now called **{name}**.", { old = character, name = args.name })
    character.name = args.name
    ctx:reply(text, { back = true })
    ctx.place:announce(text, { except = { character } })
  end,
})
