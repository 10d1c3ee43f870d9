-- What a player may do without the GM. Each check refuses the command, and a GM passes them all.
local badges = require("tracker.lib.badges")
local effects = require("core.lib.effects")
local fight = require("tracker.lib.fight")
local groups = require("tracker.lib.groups")

local permissions = {}

--- For a command's `tags`: rules/players.lua then checks the setting before any picker is shown.
permissions.ACTING = { "players_act" }
permissions.EDITING = { "players_edit" }

--- `ACTING`, for a command that also has `counters.SPENDING`.
permissions.SPENDING = { "players_act", "spends" }

--- The bearer itself, or for an item whoever or whatever has it in the end.
---@param bearer Bearer
---@return Holder
function permissions.carrier(bearer)
  local holder = bearer --[[@as Holder]]
  while holder.kind == "item" do
    holder = holder.holder
  end
  return holder
end

--- Whether it is one of the caller's characters, or something that one of them carries.
---@param ctx Context
---@param bearer Bearer?
---@return boolean
local function is_own(ctx, bearer)
  local holder = bearer and permissions.carrier(bearer)
  return holder ~= nil and holder.kind == "character" and holder.player == ctx.player
end

---@param ctx Context
---@param character Character
function permissions.check_owns(ctx, character)
  if not ctx.is_gm and not is_own(ctx, character) then
    game.refuse("{name} is not your character.", { name = character })
  end
end

--- The gate looks only at the caller's own character, and a GM acts for others. So this binds GMs too.
---@param actor Character
---@param kind? string What `blocks` calls the deed, if it is narrower than `action`.
function permissions.check_able(actor, kind)
  local blocker = actor:blocked_by("action") or actor:blocked_by(kind or "action")
  if blocker or not actor.alive then
    local cause = actor.alive and blocker and badges.cause(blocker) or nil
    if actor.alive and blocker and blocker.definition.tags.spell then
      game.refuse("{name} is under {spell} and cannot do that.", { name = actor, spell = blocker })
    end
    game.refuse(
      cause and "{name} is {state} and cannot do that. It comes from {cause}."
        or "{name} is {state} and cannot do that.",
      { name = actor, state = actor.alive and blocker or game.term("dead"), cause = cause }
    )
  end
end

--- A character who cannot act still keeps its own sheet, but does nothing to anyone else.
---@param ctx Context
---@param actor Character
---@param targets Bearer[]
function permissions.check_reaches(ctx, actor, targets)
  for _, target in ipairs(targets) do
    if not ctx.is_gm and not is_own(ctx, target) then
      permissions.check_able(actor)
    end
  end
end

--- A player ends or prolongs only what their own characters bear or caused.
---@param ctx Context
---@param effect EffectInstance
function permissions.check_controls(ctx, effect)
  if not ctx.is_gm and not is_own(ctx, effect.bearer) and not is_own(ctx, effect.source) then
    game.refuse("Only the GM can change {effect} on {target}.", { effect = effect, target = effect.bearer })
  end
end

---@param ctx Context
---@param targets Bearer[]
---@param definition Definition
function permissions.check_controls_all(ctx, targets, definition)
  for _, target in ipairs(targets) do
    for _, effect in ipairs(effects.known(effects.stored(target, definition))) do
      permissions.check_controls(ctx, effect)
    end
  end
end

--- Who does a deed, or causes an effect: the one named, or else a player's own character, or else whoever has the turn.
---@param ctx Context
---@param named Character?
---@return Character?
function permissions.source(ctx, named)
  if named then
    permissions.check_owns(ctx, named)
    return named
  elseif not ctx.is_gm then
    return ctx.character
  end
  return groups.doer(fight.acting())
end

--- For a command's `actor`. It gives what `permissions.actor` will, and leaves the refusing to that.
---@param ctx Context
---@param named Character?
---@return Character?
function permissions.intended_actor(ctx, named)
  local may_name = ctx.is_gm or is_own(ctx, named)
  return permissions.source(ctx, may_name and named or nil)
end

--- As `source`, for a command that needs somebody to do it.
---@param ctx Context
---@param named Character?
---@return Character
function permissions.actor(ctx, named)
  return permissions.source(ctx, named)
    or ctx.character
    or game.refuse("Say who does it: {usage}", ctx.command)
end

return permissions
