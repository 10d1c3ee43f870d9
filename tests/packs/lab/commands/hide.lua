---@type Command
return {
  description = "Hide a character, or reveal a hidden one",
  who = "gm",
  args = { { name = "name", type = "character" } },
  run = function(_, args)
    args.name.hidden = not args.name.hidden
  end,
}
