local fight = require("tracker.lib.fight")
local gate = require("core.lib.gate")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

---@type Command
return {
  description = "Put off the present turn, to take it later with /act",
  world = "tables",
  despite = gate.ALWAYS,
  args = { { name = "name", type = "character", optional = true, description = "The one whose turn it is" } },
  run = function(ctx, args)
    local encounter = fight.required()
    local member = turns.own(ctx, encounter)
    if args.name and args.name ~= member then
      game.refuse("It is not {name}'s turn.", args)
    end
    waiting.check_able(member)
    waiting.set(member, { kind = "delay" })
    ctx:reply("{name} delays.", { name = member })
    encounter:next({ pause = true })
  end,
}
