local concentration = require("srd5.lib.concentration")
local permissions = require("tracker.lib.permissions")

---@type Command
return {
  description = "Start to concentrate on a spell, which ends the one before",
  world = "tables",
  tags = permissions.ACTING,
  despite = "all",
  args = {
    { name = "spell", type = "name", prompt = "Which spell?" },
    { name = "duration", type = "duration", keyword = "for", optional = true },
    {
      name = "caster",
      type = "character",
      keyword = "by",
      optional = true,
      description = "By default your character, or for a GM whoever has the turn",
    },
  },
  run = function(ctx, args)
    local caster = permissions.actor(ctx, args.caster)
    permissions.check_able(caster)
    concentration.begin(caster, args.spell, args.duration)
  end,
}
