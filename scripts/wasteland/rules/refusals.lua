-- A refusal comes with the present screen, so that nobody is left without buttons.
local screens = require("wasteland.lib.screens")

---@type Rule
return {
  on_refuse = function(ctx, refusal)
    if refusal.reason == "fighting" then
      local screen, options = screens.present(ctx.character)
      ctx:reply("⚔️ You're in combat! Finish or flee first.\n\n{screen}", { screen = screen }, options)
    elseif refusal.reason ~= "blocked" then
      ctx:reply(screens.present(ctx.character))
    end
  end,

  -- Chat apps send a bare /start when they are opened. The living should not be asked for a name.
  before_command = function(ctx)
    if ctx.command.id == "core:start" and ctx.character and ctx.character.alive then
      local screen, options = screens.present(ctx.character)
      game.refuse("You already play {name}.\n\n{screen}", { name = ctx.character, screen = screen }, options)
    end
  end,
}
