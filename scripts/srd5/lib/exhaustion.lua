-- Levels of exhaustion.
local exhaustion = {}

exhaustion.DEADLY = 6

-- translate: none
local HAMPERED = { first = "checks", later = "checks attacks saves" }

-- translate: all
local LEVELS = {
  "disadvantage on checks",
  "half speed",
  "disadvantage on attacks and saves",
  "half max HP",
  "speed 0",
  "death",
}

---@param character Character
---@return integer
function exhaustion.level(character)
  return character:stacks("exhaustion")
end

--- The rolls that it gives disadvantage on, in the words of lib/edges.lua.
---@param character Character
---@return string
function exhaustion.hampers(character)
  return exhaustion.level(character) >= 3 and HAMPERED.later or HAMPERED.first
end

--- The level, and all that it brings.
---@param character Character
---@return Text
function exhaustion.describe(character)
  local level = math.min(exhaustion.level(character), exhaustion.DEADLY)
  local brings = {}
  for step = level == exhaustion.DEADLY and level or 1, level do
    table.insert(brings, game.term(LEVELS[step]))
  end
  return game.text(
    level > 0 and "exhaustion {level} ({brings})" or "no exhaustion",
    { level = level, brings = game.join(brings, "; ") }
  )
end

--- Takes levels away, first those that would not end by themselves.
---@param character Character
---@param levels integer
function exhaustion.ease(character, levels)
  local instances = {}
  for _, effect in ipairs(character:effects("exhaustion")) do
    if not effect.implied then
      table.insert(instances, effect.remaining.unit == "forever" and 1 or #instances + 1, effect)
    end
  end
  for position = 1, math.min(levels, #instances) do
    instances[position]:remove()
  end
end

--- Takes `levels=N` out of a command's pairs.
---@param given Values
---@return integer?
function exhaustion.take_levels(given)
  local levels = given.levels
  given.levels = nil
  if levels and (type(levels) ~= "number" or LEVELS[levels] == nil) then
    game.refuse("levels must be a whole number from 1 to {most}.", { most = #LEVELS })
  end
  return levels
end

return exhaustion
