local effects = require("core.lib.effects")

---@type Command
return {
  description = "Put an effect on this place or on the world",
  who = "gm",
  despite = "all",
  args = {
    { name = "where", type = "choice", choices = { "here", "world" } },
    { name = "effect", type = "effect" },
    { name = "duration", type = "duration", keyword = "for", optional = true },
    { name = "source", type = "character", keyword = "by", optional = true },
  },
  run = function(ctx, args)
    local bearer = args.where == "world" and game.world() or ctx.place
    local effect = bearer:apply(args.effect, { duration = args.duration, source = args.source })
    if effect and effect.exists then
      local values = { effect = effect, bearer = bearer, time = effects.time_left(effect) }
      ctx:reply("{effect} lies on {bearer} ({time}).", values)
    else
      ctx:reply("{effect} does not take hold.", args)
    end
  end,
}
