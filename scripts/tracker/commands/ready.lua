local fight = require("tracker.lib.fight")
local permissions = require("tracker.lib.permissions")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

local LONGEST_TRIGGER = 200

---@type Command
return {
  description = "End the present turn with an action held, to take it with /act",
  world = "tables",
  despite = "all",
  args = { { name = "trigger", type = "text", optional = true, description = "What it waits for" } },
  run = function(ctx, args)
    local encounter = fight.required()
    local member = turns.own(ctx, encounter)
    permissions.check_able(member)
    if args.trigger and utf8.len(args.trigger) > LONGEST_TRIGGER then
      game.refuse("A trigger has at most {most} characters.", { most = LONGEST_TRIGGER })
    end
    waiting.set(member, { kind = "ready", trigger = args.trigger })
    ctx:reply("{name} readies an action.", { name = member })
    turns.advance(encounter)
  end,
}
