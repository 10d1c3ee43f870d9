---@type Command
return {
  description = "Set a timer on a character or the world, or cancel it with the word off",
  args = {
    { name = "word", type = "name" },
    { name = "owner", type = "character", keyword = "on", optional = true },
    { name = "after", type = "duration", keyword = "in", optional = true },
  },
  run = function(_, args)
    local after, payload = args.after or settings.fuse, { word = args.word }
    if args.owner and args.word == "off" then
      args.owner:cancel_timer("alarm")
    elseif args.owner then
      args.owner:set_timer("alarm", after, payload)
    elseif args.word == "off" then
      game.cancel_timer("alarm")
    else
      game.set_timer("alarm", after, payload)
    end
  end,
}
