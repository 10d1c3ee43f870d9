---@type Command
return {
  extends = "lab:wave",
  args = { { name = "name", type = "character", keyword = "at", optional = true } },
  after = function(ctx, args)
    if args.name then
      ctx:reply("{name} waves back.", args)
    end
  end,
}
