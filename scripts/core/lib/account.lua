-- Commands with which players see to their own affairs.
local account = {}

--- Fills in what such commands share.
---@param command Command
---@return Command
function account.command(command)
  command.kind, command.despite = command.kind or "self", command.despite or "all"
  command.section, command.subcommand_of = command.section or "Your account", "account"
  command.gives_way = true
  return command
end

return account
