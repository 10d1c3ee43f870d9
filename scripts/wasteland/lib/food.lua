local afflictions = require("wasteland.lib.afflictions")
local stamina = require("wasteland.lib.stamina")

local food = {}

--- The `on_use` of anything with the fields `heals` and `stamina`, and `inflicts` if it is contaminated.
---@param item ItemInstance
---@param user Character
---@param eater Character
function food.eat(item, user, eater)
  if eater ~= user and item.fields.inflicts then
    game.refuse("{name} will have to choose to eat that. /give it instead.", { name = eater })
  end
  eater:tell("🍴 +{hp} HP, +{stamina} stamina.", {
    hp = eater:heal(item.heals, { kind = "food" }),
    stamina = stamina.add(eater, item.stamina),
  })
  afflictions.risk(eater, item.fields.inflicts)
end

return food
