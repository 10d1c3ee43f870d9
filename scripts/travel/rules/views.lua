-- Shows the place unasked. A game with a /look of its own overrides this rule.
local views = require("travel.lib.views")

---@param character Character
local function show(character)
  if character.player and character.alive then
    character:tell(views.place(character))
  end
end

---@type Rule
return {
  -- Last, so that the view has what a game's own rules did on arrival, and its buttons come last.
  priority = -10,

  events = { ["travel:arrived"] = show, ["travel:halted"] = show },

  after_command = function(ctx)
    if ctx.command.id == "core:start" then
      show(ctx.character)
    end
  end,
}
