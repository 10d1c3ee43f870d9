local areas = require("tracker.lib.areas")
local permissions = require("tracker.lib.permissions")
local wounds = require("tracker.lib.wounds")

---@type Command
return {
  overrides = "core:heal",
  who = "everyone",
  tags = permissions.SPENDING,
  args = areas.arguments("A number or dice, rolled once for all: 1d8+1"),
  before = areas.check,
  run = function(ctx, args)
    areas.each(ctx, args, function(target, roll, lines)
      if target.alive then
        wounds.mend(target, roll, lines)
      else
        table.insert(lines, game.text("{target} is dead, and cannot be healed.", { target = target }))
      end
    end)
  end,
}
