---@type Command
return {
  description = "Put a magic effect on yourself or on somebody else",
  who = "characters",
  despite = { "fighting" },
  args = {
    { name = "effect", type = "effect" },
    { name = "target", type = "character", keyword = "on", optional = true },
  },
  run = function(ctx, args)
    if not args.effect.tags.magic then
      game.refuse("{effect} is not magic.", args)
    end
    args.target = args.target or ctx.character
    ctx:reply("You cast {effect} on {target}.", args)
    args.target:apply(args.effect, { source = ctx.character })
  end,
}
