---@type Command
return {
  extends = "core:assign",
  -- Its player would hear nothing of a hidden character, not even that its turn has come.
  before = function(_, args)
    args.name.hidden = false
  end,
}
