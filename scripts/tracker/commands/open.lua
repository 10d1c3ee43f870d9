-- The host opens a table for a chat that has none, so a command only ever arrives at an open one.
---@type Command
return {
  description = "Open a table in this chat, with you as its GM",
  world = "tables",
  despite = "all",
  args = { { name = "world", type = "text", optional = true } },
  run = function(ctx)
    ctx:reply(
      "This table is open already. Players make a character with /join NAME, and /help lists the rest."
    )
  end,
}
