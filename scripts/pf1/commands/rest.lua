local gate = require("core.lib.gate")
local targets = require("core.lib.targets")

local HOURS_TO_END_FATIGUE = 8

---@type Command
return {
  description = "Let characters rest off fatigue and exhaustion; /pass moves the clock",
  who = "gm",
  world = "tables",
  despite = gate.ALWAYS,
  args = {
    { name = "targets", type = "characters" },
    { name = "length", type = "duration", keyword = "for", default = "8h" },
  },
  run = function(ctx, args)
    local length = game.duration(args.length)
    local hours = length.unit == "seconds" and length.amount / 3600 or 0
    if hours < 1 then
      game.refuse("A rest takes at least 1h.")
    end
    targets.each(ctx, args.targets, function(target)
      local is_exhausted = target:has("exhausted")
      if not is_exhausted and not target:has("fatigued") then
        return "{target} is not tired."
      elseif hours < HOURS_TO_END_FATIGUE and not is_exhausted then
        return "{target} is still fatigued."
      end
      target:remove("exhausted")
      target:remove("fatigued")
      if hours >= HOURS_TO_END_FATIGUE then
        return "{target} is rested."
      end
      target:apply("fatigued")
      return "{target} is now only fatigued."
    end)
  end,
}
