local exhaustion = require("srd5.lib.exhaustion")
local fight = require("tracker.lib.fight")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Finish a long rest: full HP, and one level of exhaustion fewer. The clock does not move",
  world = "tables",
  who = "gm",
  despite = "all",
  args = {
    { name = "targets", type = "characters" },
    {
      name = "lack",
      type = "choice",
      keyword = "without",
      optional = true,
      choices = { "food", "drink" },
      description = "Without food or drink, exhaustion stays",
    },
  },
  run = function(ctx, args)
    if fight.current() then
      game.refuse("Nobody rests during a fight. /end it first.")
    end
    targets.each(ctx, args.targets, function(target)
      if not target.alive or target.hp < 1 then
        return "{target} gains nothing from a rest ({health})."
      end
      local was_exhausted = exhaustion.level(target) > 0
      -- First, since it may give back half of max HP.
      exhaustion.ease(target, args.lack and 0 or 1)
      target:heal(target:stat("max_hp"))
      return was_exhausted and "{target} has rested ({health}), and has {level}."
        or "{target} has rested ({health}).",
        { level = exhaustion.describe(target) }
    end)
  end,
}
