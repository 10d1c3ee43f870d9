---@param typed string
---@return string
local function setting_called(typed)
  local names = {}
  for _, setting in ipairs(game.settings()) do
    if game.fold(setting.name) == game.fold(typed) or setting.id == typed then
      return setting.id
    end
    -- It is typed in English, so it must not be suggested as a term.
    table.insert(names, game.text("{name}", setting))
  end
  game.refuse('There is no setting "{name}".{hint}', { name = typed, hint = game.suggestion(typed, names) })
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
      local typed = tostring(value)
      game.configure(setting_called(name), not game.means(typed, "default") and typed or nil)
    end
    local lines = {}
    for _, setting in ipairs(game.settings()) do
      local value = #setting.choices > 0 and game.term(setting.value) or setting.value
      local values = { name = setting.name, value = value, description = game.term(setting.description) }
      table.insert(lines, game.text("`{name}` = {value}  {description}", values))
    end
    ctx:reply(game.lines(lines))
  end,
}
