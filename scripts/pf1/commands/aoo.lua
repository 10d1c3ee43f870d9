local opportunity = require("pf1.lib.opportunity")
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")

---@type Command
return {
  description = "Spend an attack of opportunity",
  world = "tables",
  tags = permissions.ACTING,
  despite = "all",
  args = { { name = "name", type = "character", optional = true } },
  run = function(ctx, args)
    local character = permissions.actor(ctx, args.name)
    local why = character:explain("aoo")
    if why.total < 1 then
      local values = { name = character }
      for _, part in ipairs(why.parts) do
        if part.at_most == 0 and not part.ignored then
          values.cause = part.texts.label
          game.refuse("{name} is {cause} and can make no attack of opportunity.", values)
        end
      end
      game.refuse("{name} has no attack of opportunity left until its turn.", values)
    end
    opportunity.spend(character)
    local line = report.line(
      { character },
      "{name} makes an attack of opportunity ({left} left).",
      "{name} makes an attack of opportunity.",
      { name = character, left = character:stat("aoo") }
    )
    report.send({ line }, ctx)
  end,
}
