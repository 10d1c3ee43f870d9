---@type Command
return {
  description = "Give a Chill a name and a bonus to Might of its own",
  who = "gm",
  args = {
    { name = "label", type = "name" },
    { name = "bonus", type = "integer", keyword = "worth" },
    { name = "target", type = "character", keyword = "on" },
  },
  run = function(_, args)
    args.target:apply("chill", { name = args.label, modifiers = { { stat = "might", add = args.bonus } } })
  end,
}
