local afflictions = require("wasteland.lib.afflictions")

local food = {}

--- With no HP to give back, a meal must at least give half of its stamina.
---@param item ItemInstance
---@param eater Character
---@return boolean
local function is_wasted(item, eater)
  local room = eater:capacity("stamina") - eater:stat("stamina")
  return eater.hp >= eater:stat("max_hp") and room * 2 < item.stamina
end

--- The `on_use` of anything with the fields `heals` and `stamina`, and `inflicts` if it is contaminated.
---@param item ItemInstance
---@param user Character
---@param eater Character
function food.eat(item, user, eater)
  if eater ~= user and item.fields.inflicts then
    game.refuse("{name} will have to choose to eat that. /give it instead.", { name = eater })
  elseif settings.save_food and is_wasted(item, eater) then
    game.refuse("{name} has no need of that now, so it stays in the bag.", { name = eater }, { back = true })
  end
  eater:tell("🍴 +{hp} HP, +{stamina} stamina.", {
    hp = eater:heal(item.heals, { kind = "food" }),
    stamina = eater:gain("stamina", item.stamina),
  })
  afflictions.risk(eater, item.fields.inflicts)
end

--- Eats the most filling of what is safe, or else of what is not.
---@param character Character
function food.eat_from_bag(character)
  local best, best_worth = nil, -math.huge
  for _, item in ipairs(character:items("food")) do
    local worth = (item.fields.heals or 0) - (item.fields.inflicts and 1000 or 0)
    if worth > best_worth then
      best, best_worth = item, worth
    end
  end
  if best then
    character:tell("You are starving, and eat some {food} from your bag.", { food = best })
    best:use(character)
    if best.exists then
      best:spend()
    end
  end
end

return food
