local attacks = require("srd5.lib.attacks")
local charms = require("srd5.lib.charms")
local edges = require("srd5.lib.edges")
local permissions = require("tracker.lib.permissions")

---@type Command
return {
  description = "Roll an attack, with the advantage and disadvantage of both sides",
  world = "tables",
  tags = permissions.ACTING,
  despite = "all",
  args = {
    {
      name = "attacker",
      type = "character",
      optional = true,
      description = "By default your character, or for a GM whoever has the turn",
    },
    { name = "target", type = "character" },
    {
      name = "range",
      type = "choice",
      choices = { "melee", "reach", "ranged" },
      default = "melee",
      description = "melee is from within 5 feet, and the others from further away",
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
    { name = "damage", type = "text", keyword = "damage", optional = true, description = "Such as 1d8+3" },
    edges.WITH,
    edges.IGNORING,
  },
  run = function(ctx, args)
    local attacker, target, found = permissions.actor(ctx, args.attacker), args.target, edges.new(args)
    permissions.check_able(attacker)
    if not target.alive then
      game.refuse("{target} is dead already.", { target = target })
    elseif charms.holds(attacker, target, found) then
      game.refuse(
        "{name} is charmed by {target}, and will not attack them.",
        { name = attacker, target = target }
      )
    end
    -- Effects on the stat count for a typed bonus too.
    local usual = attacker:base("attack")
    attacks.make(ctx, {
      attacker = attacker,
      target = target,
      is_near = args.range == "melee",
      bonus = math.floor(attacker:stat("attack") - usual + (args.bonus or usual)),
      edges = found,
      damage = args.damage,
    })
  end,
}
