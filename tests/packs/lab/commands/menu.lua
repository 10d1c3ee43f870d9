---@type Command
return {
  description = "Show some buttons",
  kind = "self",
  despite = { "dead", "fighting" },
  run = function(ctx)
    ctx:reply("Choose.", {}, {
      buttons = {
        { label = "Wave", command = "wave" },
        { label = "Greet", command = "say", args = { words = "Hello" } },
      },
    })
  end,
}
