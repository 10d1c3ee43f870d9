local effects = require("core.lib.effects")
local permissions = require("tracker.lib.permissions")
local powers = require("tracker.lib.powers")
local variations = require("tracker.lib.variations")

---@type Command
return {
  description = "Use a power from a sheet",
  world = "tables",
  tags = permissions.ACTING,
  despite = "all",
  args = variations.arguments({
    {
      name = "power",
      type = "choice",
      choices = powers.kept:choices(),
      prompt = "Which power? /power writes one down.",
    },
    { name = "targets", type = "characters", optional = true },
    { name = "source", type = "character", keyword = "by", optional = true, description = "Whose it is" },
  }),
  actor = function(ctx, args)
    return permissions.intended_actor(ctx, args.source)
  end,
  run = function(ctx, args)
    local owner = powers.kept:owner(ctx, args.source, args.power)
    local power = powers.kept:required(owner, args.power)
    local stance = args.targets == nil and powers.stance(owner, power)
    if stance then
      ctx:reply("{effect} on {name} has ended.", { effect = effects.label(stance), name = owner })
      stance:remove()
      return
    end
    permissions.check_able(owner)
    if args.targets or power.on == "self" then
      powers.use(ctx, owner, variations.of(power, args), args.targets or { owner })
    else
      ctx:call("aim", variations.pass(args, { power = power.name, source = owner }))
    end
  end,
}
