local effects = require("core.lib.effects")
local marks = require("tracker.lib.marks")
local permissions = require("tracker.lib.permissions")
local threats = require("tracker.lib.threats")

---@type Command
return {
  description = "The button that gives a held character its save, where nobody has given the DC",
  world = "tables",
  hidden = true,
  despite = "all",
  args = {
    { name = "effect", type = "effect_instance" },
    { name = "dc", type = "integer", min = 0, max = 99, prompt = "What is the DC?" },
  },
  run = function(ctx, args)
    local effect, noted = args.effect, table.clone(marks.of(args.effect))
    permissions.check_controls(ctx, effect)
    noted.save = threats.read_save(ctx, string.format("%s %d", tostring(effect.fields.escape), args.dc))
    marks.set(effect, noted)
    local values =
      { effect = effects.label(effect), target = effect.bearer, save = threats.describe(noted.save) }
    ctx:reply("A {save} now ends {effect} on {target}.", values)
    if effect.bearer.acting then
      ctx:call("next")
    end
  end,
}
