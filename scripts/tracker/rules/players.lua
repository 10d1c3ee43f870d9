-- Keeps the commands that tracker opens to players behind the table's settings.

---@type Rule
return {
  before_command = function(ctx)
    local tags = ctx.command.tags
    if ctx.is_gm or not (tags.players_act or tags.players_edit) then
      return
    elseif not game.is_table() then
      game.refuse("Only an admin can do that.")
    elseif not settings[tags.players_act and "players_act" or "players_edit"] then
      game.refuse("Only the GM can do that at this table.")
    elseif ctx.character == nil then
      game.refuse("You have no character. Make one with /join NAME.")
    end
  end,
}
