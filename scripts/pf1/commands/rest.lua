local rest = require("pf1.lib.rest")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Let some characters rest off fatigue, without moving the clock",
  who = "gm",
  world = "tables",
  despite = "all",
  args = {
    { name = "targets", type = "characters" },
    { name = "length", type = "duration", keyword = "for", default = "8h" },
  },
  run = function(ctx, args)
    local hours = rest.hours(args.length)
    if hours < 1 then
      game.refuse("A rest takes at least 1h.")
    end
    targets.each(ctx, args.targets, function(target)
      return rest.take(target, hours)
        or (target:has_tag("tired") and "{target} is still fatigued." or "{target} is not tired.")
    end)
  end,
}
