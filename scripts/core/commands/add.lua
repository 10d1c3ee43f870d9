local assignments = require("core.lib.assignments")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Make a creature",
  who = "gm",
  despite = "all",
  args = {
    { name = "name", type = "name" },
    { name = "stats", type = "pairs", optional = true, description = "Base stats; hp sets max_hp too" },
  },
  run = function(ctx, args)
    local namesake = ctx.place:find(args.name)
    if namesake then
      game.refuse("There is already a {name} here. Choose another name.", { name = namesake })
    end
    local stats, hp = assignments.stats(ctx, args.stats)
    stats["core:max_hp"] = stats["core:max_hp"] or hp
    if (stats["core:max_hp"] or 1) < 1 then
      game.refuse("hp must be at least 1, unless max_hp is given too.")
    end
    args.made = { ctx.place:spawn({ name = args.name, hp = hp, stats = stats, keeper = ctx.player }) }
    targets.each(ctx, args.made, function()
      return "Added **{target}** ({health})."
    end)
    return args.made
  end,
}
