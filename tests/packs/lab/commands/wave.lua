-- Declares nothing, so the gate's defaults apply.
---@type Command
return {
  description = "Wave",
  run = function(ctx)
    ctx:reply("You wave.")
  end,
}
