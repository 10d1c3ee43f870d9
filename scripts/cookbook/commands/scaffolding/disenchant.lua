---@type Command
return {
  description = "Take an effect off this place or off the world",
  who = "gm",
  despite = "all",
  args = {
    { name = "where", type = "choice", choices = { "here", "world" } },
    { name = "effect", type = "effect" },
  },
  run = function(ctx, args)
    local bearer = args.where == "world" and game.world() or ctx.place
    ctx:reply(
      bearer:remove(args.effect) > 0 and "{effect} is lifted." or "There is no {effect} to lift.",
      args
    )
  end,
}
