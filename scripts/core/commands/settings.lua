---@param typed string
---@return string
local function setting_called(typed)
  local names = {}
  for _, setting in ipairs(game.settings()) do
    if game.fold(setting.name) == game.fold(typed) or setting.id == typed then
      return setting.id
    end
    table.insert(names, setting.name)
  end
  game.refuse('There is no setting "{name}".{hint}', { name = typed, hint = game.hint(typed, names) })
end

---@type Command
return {
  description = "List the settings, or change them for this table or world",
  who = "gm",
  despite = "all",
  args = {
    { name = "settings", type = "pairs", optional = true, description = "NAME=default undoes a change" },
  },
  run = function(ctx, args)
    for name, value in pairs(args.settings) do
      game.configure(setting_called(name), value ~= "default" and tostring(value) or nil)
    end
    local lines = {}
    for _, setting in ipairs(game.settings()) do
      table.insert(lines, game.text("`{name}` = {value}  {description}", setting))
    end
    ctx:reply(game.lines(lines))
  end,
}
