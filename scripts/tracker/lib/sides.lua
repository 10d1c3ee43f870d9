-- Who is with whom.
local fight = require("tracker.lib.fight")
local roster = require("tracker.lib.roster")

local sides = {}

--- Those of one party are allies, and so are any two that have a player, or that have none.
---@param one Character
---@param other Character
---@return boolean
function sides.are_allied(one, other)
  local own, theirs = roster.profile(one).party, roster.profile(other).party
  return own ~= nil and theirs ~= nil and game.fold(own) == game.fold(theirs)
    or (one.player == nil) == (other.player == nil)
end

--- The living whom the caller may aim at, with the likely ones first.
---@param ctx Context
---@param actor Character?
---@param is_kind? boolean Whether the deed is meant for allies.
---@return Character[]
function sides.targets(ctx, actor, is_kind)
  local encounter, likely, others = fight.current(), {}, {}
  for _, member in ipairs(encounter and encounter:order() or ctx.place:characters()) do
    if member.alive and (ctx.is_gm or not member.hidden) then
      local is_likely = actor == nil or sides.are_allied(actor, member) == (is_kind == true)
      table.insert(is_likely and likely or others, member)
    end
  end
  return table.move(others, 1, #others, #likely + 1, likely)
end

return sides
