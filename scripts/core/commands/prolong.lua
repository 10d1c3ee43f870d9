local effects = require("core.lib.effects")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Make an effect last longer, or with a minus sign less long",
  who = "gm",
  despite = "all",
  paged = true,
  args = {
    { name = "effect", type = "effect", improvised = true },
    { name = "targets", type = "bearers" },
    { name = "duration", type = "duration", keyword = "for", signed = true },
  },
  run = function(ctx, args)
    targets.each(ctx, args.targets, function(target)
      local stored = effects.known(effects.stored(target, args.effect), ctx.is_gm)
      local values = { effect = effects.named(ctx, args.effect, stored) }
      if #stored == 0 then
        local template, derived = effects.explain_derived(ctx, target, args.effect)
        return template or "{target} has no {effect} of its own.", derived or values
      end
      local template = "{effect} on {target} is over."
      for _, effect in ipairs(stored) do
        if effect.exists then
          effect:prolong(args.duration)
        end
        if effect.exists then
          template, values.time = "{effect} on {target}: {time}.", effects.time_left(effect)
        end
      end
      return template, values
    end)
  end,
}
