---@type Command
return {
  description = "Bless others for as long as you concentrate",
  who = "characters",
  despite = { "fighting" },
  args = { { name = "targets", type = "characters" } },
  run = function(ctx, args)
    ctx:reply("You bless {targets}.", args)
    local spell = ctx.character:apply("concentration")
    for _, target in ipairs(args.targets) do
      target:apply("blessed", { source = ctx.character, parent = spell })
    end
  end,
}
