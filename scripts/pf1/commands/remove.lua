local vitals = require("pf1.lib.vitals")

-- Only asking for it by name raises the dead: /clear and /reset leave them lying.
---@type Command
return {
  extends = "core:remove",
  after = function(ctx, args)
    if args.effect.id ~= "pf1:dead" then
      return
    end
    for _, target in ipairs(args.targets) do
      if target.kind == "character" and not target.alive then
        if not ctx.is_gm then
          game.refuse("Only the GM can raise the dead.")
        end
        target:revive(1)
        if not vitals.check_death(target) then
          ctx:reply("{name} lives again.", { name = target })
        end
      end
    end
  end,
}
