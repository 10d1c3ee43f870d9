-- Commands for staff, and telling players what those have done to them.
local staff = {}

--- Fills in what such commands share. Without `who`, it is for moderators.
---@param command Command
---@return Command
function staff.command(command)
  command.who, command.despite = command.who or "moderator", "all"
  command.section, command.subcommand_of = command.section or "Moderation", "staff"
  command.gives_way = true
  return command
end

--- It does not say who, since a name on a platform is often a real one. A table sees every reply anyway.
---@param ctx Context
---@param player Player?
---@param text Text
---@param at? integer
function staff.tell(ctx, player, text, at)
  if player and player ~= ctx.player and ctx.command.for_gm and not game.is_table() then
    player:tell("🛠️ From the staff: {text}", { text = text }, { at = at })
  end
end

--- Replies, and tells the player the same.
---@param ctx Context
---@param player Player?
---@param text Text
---@param options? MessageOptions
function staff.reply(ctx, player, text, options)
  ctx:reply(text, options)
  staff.tell(ctx, player, text)
end

return staff
