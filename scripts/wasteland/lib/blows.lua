-- One character hitting another. rules/reports.lua tells of it, once the damage is known.
local afflictions = require("wasteland.lib.afflictions")

local blows = {}

--- What the attacker's weapon, or else its own kind, may leave behind.
---@param attacker Character
---@return Risk?
local function risk_from(attacker)
  for _, item in ipairs(attacker:items()) do
    if item.equipped and item.fields.inflicts then
      return item.inflicts
    end
  end
  return attacker.definition and attacker.definition.fields.inflicts
end

---@param attacker Character
---@param target Character
---@param force? number Multiplies the damage, before armour.
function blows.strike(attacker, target, force)
  local damage = (attacker:stat("strength") + game.roll("1d4")) * (force or 1) - target:stat("armour")
  target:damage(math.max(1, damage), { kind = "attack", source = attacker })
  -- The end of a fight can take a creature out of the world.
  if attacker.exists and target.exists and target.hp > 0 then
    afflictions.risk(target, risk_from(attacker), attacker)
  end
end

return blows
