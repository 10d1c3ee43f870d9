local effects = require("core.lib.effects")
local permissions = require("tracker.lib.permissions")

---@type Command
return {
  description = "The button that removes one instance of an effect",
  world = "tables",
  hidden = true,
  tags = permissions.ACTING,
  despite = "all",
  args = { { name = "effect", type = "effect_instance" } },
  run = function(ctx, args)
    local effect = args.effect
    permissions.check_controls(ctx, effect)
    ctx:reply("Removed {effect} from {target}.", { effect = effects.label(effect), target = effect.bearer })
    effect:remove()
  end,
}
