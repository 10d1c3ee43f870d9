-- Holds every command of the kind `speech`, whichever pack has it, to the owner's rate and list of words.
local forbidden = require("core.lib.forbidden")
local speech = require("core.lib.speech")

---@type Rule
return {
  world = "shared",
  on_command = {
    commands = "speech",
    run = function(ctx, args)
      local wait = not ctx.is_moderator and speech.take_turn(ctx.player)
      if wait then
        game.refuse("You are speaking too fast, so nobody heard that. Wait {wait}s.", { wait = wait })
      end
      for _, argument in ipairs(ctx.command.args) do
        local words = argument.type == "text" and args[argument.name]
        if type(words) == "string" then
          if forbidden.is_in(words) then
            game.refuse("That has a word that is not allowed here, so nobody heard it.")
          end
          speech.remember(ctx.player, words)
        end
      end
    end,
  },
}
