local effects = require("core.lib.effects")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Take every stack of an effect away",
  who = "gm",
  despite = "all",
  paged = true,
  args = {
    { name = "effect", type = "effect", improvised = true },
    { name = "targets", type = "bearers" },
  },
  run = function(ctx, args)
    targets.each(ctx, args.targets, function(target)
      local stored = effects.known(effects.stored(target, args.effect), ctx.is_gm)
      local values = { effect = effects.named(ctx, args.effect, stored) }
      if #stored == 0 then
        local template, derived = effects.explain_derived(ctx, target, args.effect)
        return template or "{target} has no {effect}.", derived or values
      end
      for _, effect in ipairs(stored) do
        -- One effect's on_remove may take another with it.
        if effect.exists then
          effect:remove()
        end
      end
      return "Removed {effect} from {target}.", values
    end)
  end,
}
