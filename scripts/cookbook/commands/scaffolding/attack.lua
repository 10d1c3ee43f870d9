local targets = require("core.lib.targets")

---@type Command
return {
  description = "Strike somebody for as much as your Power",
  who = "characters",
  despite = { "fighting" },
  args = { { name = "target", type = "character" } },
  run = function(ctx, args)
    local attacker = ctx.character
    if not args.target.alive then
      game.refuse("{target} is dead.", args)
    end
    targets.each(ctx, { args.target }, function(target)
      local taken = target:damage(attacker:stat("power"), { source = attacker, kind = "attack" })
      return "{target} takes {taken} damage ({health}).", { taken = taken }
    end)
    if attacker.exists then
      game.emit("cookbook:attack", attacker)
    end
  end,
}
