local gear = require("pf1.lib.gear")
local permissions = require("tracker.lib.permissions")

local LOWEST_THREAT, HIGHEST_MULTIPLIER = 2, 6

---@param value number
---@param low integer
---@param high integer
---@return boolean
local function is_between(value, low, high)
  return value >= low and value <= high and value % 1 == 0
end

---@type Command
return {
  description = "Make a weapon for a character",
  world = "tables",
  tags = permissions.EDITING,
  despite = "all",
  args = {
    { name = "owner", type = "character" },
    { name = "weapon", type = "text", prompt = "Type its name and its dice, such as Longsword 1d8." },
    {
      name = "details",
      type = "pairs",
      optional = true,
      description = "enhancement, attack, damage, threat, multiplier; ranged, touch, two_handed, nonlethal",
    },
  },
  run = function(ctx, args)
    permissions.check_owns(ctx, args.owner)
    local name, dice = args.weapon:match("^(.*%S)%s+(%S+)$")
    if not name or not gear.is_dice(dice) then
      game.refuse("Give the weapon a name and then its dice, as in Longsword 1d8.")
    end
    args.details.dice = dice
    local weapon = gear.make(args.owner, "weapon", ctx:read("name", name), args.details)
    if not is_between(weapon.threat, LOWEST_THREAT, 20) then
      game.refuse("threat is the lowest roll that threatens, from {low} to 20.", { low = LOWEST_THREAT })
    elseif not is_between(weapon.multiplier, 1, HIGHEST_MULTIPLIER) then
      game.refuse("multiplier is a whole number from 1 to {high}.", { high = HIGHEST_MULTIPLIER })
    end
    gear.confirm(ctx, weapon, dice)
  end,
}
