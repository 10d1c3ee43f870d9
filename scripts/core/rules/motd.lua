local motd = require("core.lib.motd")

---@type Rule
return {
  world = "shared",
  before_command = function(ctx)
    if game.data.motd and ctx.command.id ~= "core:motd" and motd.is_news_to(ctx.player) then
      ctx:reply(motd.text() --[[@as Text]])
    end
  end,
}
