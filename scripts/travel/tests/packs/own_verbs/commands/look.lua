---@type Command
return {
  description = "Peer into the fog",
  run = function(ctx)
    ctx:reply("You see only fog.")
  end,
}
