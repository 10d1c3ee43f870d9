local assaults = require("tracker.lib.assaults")
local edges = require("srd5.lib.edges")
local permissions = require("tracker.lib.permissions")

---@type Command
return {
  description = "Roll an attack, with the advantage and disadvantage of both sides",
  world = "tables",
  tags = permissions.SPENDING,
  despite = "all",
  args = assaults.arguments({
    {
      name = "range",
      type = "choice",
      choices = { "melee", "reach", "ranged", "grapple", "escape", "trip" },
      optional = true,
      description = "melee is from within 5 feet, reach and ranged from further away, and the rest are contests",
    },
    {
      name = "bonus",
      type = "integer",
      keyword = "bonus",
      optional = true,
      min = -99,
      max = 99,
      description = "In place of the attacker's usual one",
    },
    {
      name = "damage",
      type = "text",
      keyword = "damage",
      optional = true,
      description = "In place of a weapon's, such as 1d8+3",
    },
    edges.WITH,
    edges.IGNORING,
  }),
  actor = function(ctx, args)
    return permissions.intended_actor(ctx, args.attacker)
  end,
  run = function(ctx, args)
    args.is_shot = args.range == "ranged"
    assaults.run(ctx, args)
    return args.has_hit
  end,
}
