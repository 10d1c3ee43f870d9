local assaults = require("tracker.lib.assaults")
local permissions = require("tracker.lib.permissions")

---@type Command
return {
  description = "Roll an attack against the right defense, and its damage",
  world = "tables",
  tags = permissions.SPENDING,
  despite = "all",
  args = assaults.arguments({
    {
      name = "kind",
      type = "choice",
      optional = true,
      choices = {
        "melee",
        "ranged",
        "touch",
        "ranged_touch",
        "maneuver",
        "grapple",
        "escape",
        "trip",
        "coup",
      },
    },
  }),
  actor = function(ctx, args)
    return permissions.intended_actor(ctx, args.attacker)
  end,
  run = function(ctx, args)
    args.is_shot = args.kind == "ranged" or args.kind == "ranged_touch"
    for _, attacker in ipairs(assaults.run(ctx, args)) do
      if attacker:has("disabled") then
        ctx:reply("The strain costs {attacker} 1 HP.", { attacker = attacker })
        attacker:damage(1)
      end
    end
    return args.has_hit
  end,
}
