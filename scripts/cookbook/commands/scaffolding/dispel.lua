---@type Command
return {
  description = "End all the magic on somebody",
  who = "characters",
  despite = { "fighting" },
  args = { { name = "target", type = "character" } },
  run = function(ctx, args)
    ctx:reply("You dispel the magic on {target}.", args)
    args.target:cure("magic")
  end,
}
