local gear = require("pf1.lib.gear")
local permissions = require("tracker.lib.permissions")

---@type Command
return {
  description = "Make armor or a shield that can be enchanted, broken and handed on",
  aliases = { "armour" },
  world = "tables",
  tags = permissions.EDITING,
  despite = "all",
  args = {
    { name = "owner", type = "character" },
    { name = "name", type = "name" },
    { name = "bonus", type = "integer", min = 0, max = 99 },
    { name = "slot", type = "choice", keyword = "as", choices = { "armor", "shield" }, default = "armor" },
    { name = "details", type = "pairs", optional = true, description = "Such as enhancement=1" },
  },
  run = function(ctx, args)
    permissions.check_owns(ctx, args.owner)
    local armor = gear.make(args.owner, args.slot, args.name, args.details)
    armor:set_base("armor", args.bonus)
    gear.confirm(ctx, armor, args.bonus)
  end,
}
