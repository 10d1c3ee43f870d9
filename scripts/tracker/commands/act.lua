local fight = require("tracker.lib.fight")
local gate = require("core.lib.gate")
local permissions = require("tracker.lib.permissions")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

---@param ctx Context
---@param encounter Encounter
---@param member Character
local function stop_delaying(ctx, encounter, member)
  -- In the round of the delay the turn is only taken up again, so no hook runs to announce it.
  local resumes = encounter:has_acted(member)
  ctx:reply("{name} stops delaying.", { name = member })
  encounter:next({ to = member })
  if resumes and member.exists and member.acting then
    turns.open(encounter, member)
  end
end

---@param ctx Context
---@param encounter Encounter
---@param member Character
local function take_readied_action(ctx, encounter, member)
  local acting = encounter.acting or game.refuse("Nobody has the turn, so nothing can trigger it.")
  encounter:add(member, { before = acting, acted = true })
  ctx:reply(
    acting.hidden and "{name} takes the readied action."
      or "{name} takes the readied action, and now comes just before {acting}, whose turn goes on.",
    { name = member, acting = acting }
  )
end

---@type Command
return {
  description = "Take a delayed turn, which ends the present one, or a readied action",
  world = "tables",
  despite = gate.ALWAYS,
  args = {
    {
      name = "name",
      type = "character",
      choices = function()
        return waiting.members(fight.current())
      end,
    },
  },
  run = function(ctx, args)
    local encounter, member = fight.required(), args.name
    permissions.check_owns(ctx, member)
    local wait = waiting.of(member) or game.refuse("{name} is not delaying, and has no readied action.", args)
    waiting.check_able(member)
    waiting.set(member, nil)
    if wait.kind == "delay" then
      stop_delaying(ctx, encounter, member)
    else
      take_readied_action(ctx, encounter, member)
    end
  end,
}
