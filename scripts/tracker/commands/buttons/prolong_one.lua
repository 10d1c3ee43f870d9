local effects = require("core.lib.effects")
local permissions = require("tracker.lib.permissions")

---@type Command
return {
  description = "The button that prolongs or shortens one instance of an effect",
  world = "tables",
  hidden = true,
  tags = permissions.ACTING,
  despite = "all",
  args = {
    { name = "effect", type = "effect_instance" },
    {
      name = "duration",
      type = "duration",
      signed = true,
      prompt = "By how much? Choose, or type a duration. A minus sign shortens it.",
      -- The shortening one comes first, so that "1 round" in the console presses the other.
      choices = { "-1 round", "1 round", "2 rounds", "5 rounds", "1m", "10m", "1h" },
    },
  },
  run = function(ctx, args)
    local effect = args.effect
    permissions.check_controls(ctx, effect)
    local values = { effect = effects.label(effect), target = effect.bearer }
    effect:prolong(args.duration)
    if effect.exists then
      values.time = effects.time_left(effect)
      ctx:reply("{effect} on {target}: {time}.", values)
    end
  end,
}
