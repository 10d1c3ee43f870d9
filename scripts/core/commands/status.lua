local effects = require("core.lib.effects")
local health = require("core.lib.health")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Show a character's HP and effects",
  kind = "self",
  despite = { "dead", "fighting" },
  args = { { name = "name", type = "character", optional = true } },
  run = function(ctx, args)
    local character = targets.or_self(ctx, args.name)
    local lines = effects.lines(character, ctx.is_gm)
    if #lines == 0 then
      lines = { game.text("No effects.") }
    end
    ctx:reply("**{name}**: {health}\n{effects}", {
      name = character,
      health = ctx.is_gm and health.numbers(character) or health.public(character),
      effects = game.lines(lines),
    }, { private = ctx.is_gm and health.is_secret(character) })
  end,
}
