local fight = require("tracker.lib.fight")
local permissions = require("tracker.lib.permissions")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

--- A delayer cannot interrupt, so it waits for the present turn unless the caller may end that.
---@param ctx Context
---@param encounter Encounter
---@param member Character
---@param acting Character
local function stop_delaying(ctx, encounter, member, acting)
  encounter:add(member, { after = acting })
  waiting.set(member, { kind = "delay", is_placed = true })
  if not ctx.is_gm and acting.player ~= ctx.player then
    ctx:reply("{name} stops delaying, and goes as soon as this turn ends.", { name = member })
    return
  end
  ctx:reply(
    acting.hidden and "{name} stops delaying."
      or "{name} stops delaying, and goes after {acting}, whose turn ends.",
    { name = member, acting = acting }
  )
  turns.advance(encounter)
end

---@param ctx Context
---@param encounter Encounter
---@param member Character
---@param acting Character
local function take_readied_action(ctx, encounter, member, acting)
  encounter:add(member, { before = acting })
  waiting.set(member, not encounter:has_acted(member) and { kind = "spent" } or nil)
  ctx:reply(
    acting.hidden and "{name} takes the readied action."
      or "{name} takes the readied action, and now comes just before {acting}, whose turn goes on.",
    { name = member, acting = acting }
  )
end

---@type Command
return {
  description = "Take a delayed turn after the present one, or a readied action",
  world = "tables",
  despite = "all",
  args = {
    {
      name = "name",
      type = "character",
      prompt = "Who comes in?",
      choices = function()
        return waiting.members(fight.current())
      end,
    },
  },
  run = function(ctx, args)
    local encounter, member = fight.required(), args.name
    permissions.check_owns(ctx, member)
    if not waiting.can_come_in(member) then
      game.refuse("{name} is not delaying, and has no readied action.", args)
    end
    permissions.check_able(member)
    local acting = encounter.acting or game.refuse("Nobody has the turn. /next gives it to someone.")
    local come_in = waiting.of(member).kind == "delay" and stop_delaying or take_readied_action
    come_in(ctx, encounter, member, acting)
  end,
}
