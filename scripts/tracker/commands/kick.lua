local fight = require("tracker.lib.fight")
local targets = require("core.lib.targets")
local turns = require("tracker.lib.turns")

---@type Command
return {
  description = "Take members out of the fight. They stay at the table",
  world = "tables",
  who = "gm",
  despite = "all",
  args = { { name = "names", type = "characters" } },
  run = function(ctx, args)
    local encounter = fight.required()
    if #args.names == 1 and args.names[1].encounter == nil then
      game.refuse("{name} is not in the fight.", { name = args.names[1] })
    end
    targets.each(ctx, args.names, function(member)
      if member.encounter == nil then
        return "{target} is not in the fight."
      end
      fight.dismiss(encounter, member)
      return "{target} leaves the fight."
    end)
    if #encounter:order() == 0 then
      fight.close(encounter)
      ctx:reply("Nobody is left, so the fight is over.")
    elseif encounter.acting == nil then
      turns.fill(encounter)
    end
  end,
}
