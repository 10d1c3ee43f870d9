-- Who a command acts as.
local roster = require("tracker.lib.roster")

local actors = {}

--- Refuses unless the caller may change the character's sheet.
---@param ctx Context
---@param character Character
function actors.require_editor(ctx, character)
  if not ctx.is_gm and not (settings.players_edit and character.player == ctx.player) then
    game.refuse("Only the GM can do that for {name}.", { name = character })
  end
end

--- The one named; or else a player's own character, and for a GM whoever has the turn.
---@param ctx Context
---@param named Character?
---@return Character
function actors.choose(ctx, named)
  local actor = named or (ctx.is_gm and roster.acting(ctx)) or ctx.character
  if not actor then
    game.refuse("Say who does it: {usage}", { usage = ctx.command.usage })
  end
  if not roster.may_act_for(ctx, actor) then
    game.refuse("Only the GM can do that for {name}.", { name = actor })
  end
  return actor
end

--- The gate looks at the caller's own character, and a GM acts for others.
---@param actor Character
---@param verb string
---@return Character
function actors.able(actor, verb)
  local blocker = actor:blocked_by("action") or actor:blocked_by(verb)
  if not actor.alive then
    game.refuse("{name} is dead and cannot do that.", { name = actor })
  elseif blocker then
    game.refuse("{name} is {effect} and cannot do that.", { name = actor, effect = blocker })
  end
  return actor
end

return actors
