---@type Command
return {
  description = "Roll dice, such as 2d6+3, 4d6kh3 or d20+STAT",
  despite = { "fighting" },
  args = { { name = "dice", type = "text", prompt = "Type the dice to roll, such as 2d6+3." } },
  run = function(ctx, args)
    local total, roll = game.roll(args.dice, { stats = ctx.character })
    local values = { shown = roll.shown, total = total, comment = roll.comment }
    ctx:reply(
      roll.comment == "" and "🎲 {shown} = **{total}**" or "🎲 {comment}: {shown} = **{total}**",
      values
    )
  end,
}
