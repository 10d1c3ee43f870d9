-- A refusal comes with the present screen, so that nobody is left without buttons.
local perks = require("wasteland.lib.perks")
local places = require("wasteland.lib.places")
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

  -- Refusals that must come before the host asks for a missing argument.
  before_command = function(ctx)
    local character, command = ctx.character, ctx.command.id
    if character == nil or not character.alive then
      return
    elseif command == "core:start" then
      -- Chat apps send a bare /start when they are opened.
      local screen, options = screens.present(character)
      game.refuse("You already play {name}.\n\n{screen}", { name = character, screen = screen }, options)
    elseif command == "wasteland:teach" and #perks.teachable(character) == 0 then
      screens.refuse(character, "You know no perk to teach. /learn one from a teacher or a book.")
    elseif
      command == "wasteland:teach"
      and ctx.place:count() <= places.CROWD
      and #perks.pupils(character) == 0
    then
      screens.refuse(character, "Nobody here has anything to learn from you.")
    elseif command == "wasteland:eat" and #character:items("food") == 0 then
      screens.refuse(character, "You have no food. Search for some, or trade with Mara at the camp.")
    end
  end,
}
