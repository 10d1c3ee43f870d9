local effects = require("core.lib.effects")
local health = require("core.lib.health")
local pools = require("core.lib.pools")
local secrets = require("core.lib.secrets")
local targets = require("core.lib.targets")

---@param character Character
---@param for_gm boolean
---@return Text
local function status(character, for_gm)
  local own = effects.lines(character, for_gm)
  local gauges = (for_gm or not health.is_secret(character)) and pools.gauges(character) or {} --[[@as any[] ]]
  table.insert(gauges, 1, for_gm and health.numbers(character) or health.public(character))
  local lines = {
    game.text("**{name}**: {gauges}", { name = character, gauges = gauges }),
    #own > 0 and game.lines(own) or game.text("No effects."),
  }
  for _, around in ipairs({ character.place, game.world() }) do
    local borne = effects.lines(around, for_gm)
    if #borne > 0 then
      local template = around.kind == "world" and "**Everywhere**\n{effects}" or "**Here**\n{effects}"
      table.insert(lines, game.text(template, { effects = game.lines(borne) }))
    end
  end
  return game.lines(lines)
end

---@type Command
return {
  description = "Show a character's HP and effects",
  kind = "self",
  despite = { "dead", "fighting" },
  args = { { name = "name", type = "character", optional = true } },
  run = function(ctx, args)
    local character = targets.or_self(ctx, args.name)
    secrets.reply(ctx, function(for_gm)
      return status(character, for_gm)
    end, { private = ctx.is_gm and health.is_secret(character) })
  end,
}
