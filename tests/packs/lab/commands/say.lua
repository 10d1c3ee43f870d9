---@type Command
return {
  description = "Speak to everyone here",
  who = "characters",
  kind = "speech",
  despite = { "fighting" },
  plain_text = true,
  args = { { name = "words", type = "text", prompt = "What do you say?" } },
  run = function(ctx, args)
    ctx.place:announce("{name} says: {words}", { name = ctx.character, words = args.words })
  end,
}
