---@param command Definition
---@return Text
local function details(command)
  local lines = { game.text("`{usage}`\n{description}", command) }
  for _, argument in ipairs(command.args) do
    if argument.description then
      table.insert(
        lines,
        game.text("{name}: {text}", { name = argument.name:upper(), text = argument.description })
      )
    end
  end
  return game.lines(lines)
end

---@param commands Definition[]
---@return Text
local function overview(commands)
  table.sort(commands, function(a, b)
    return a.key < b.key
  end)
  local lines, for_gm = { game.text("**Commands**") }, {}
  for _, command in ipairs(commands) do
    table.insert(command.for_gm and for_gm or lines, game.text("`{usage}`  {description}", command))
  end
  if #for_gm > 0 then
    table.insert(lines, game.text("\n**For the GM**\n{commands}", { commands = game.lines(for_gm) }))
  end
  return game.lines(lines)
end

---@type Command
return {
  description = "List the commands, or explain one",
  kind = "self",
  despite = "all",
  args = { { name = "verb", type = "command", optional = true } },
  run = function(ctx, args)
    ctx:reply(args.verb and details(args.verb) or overview(ctx:commands()))
  end,
}
