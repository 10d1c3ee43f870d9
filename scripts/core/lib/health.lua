-- How HP is shown. At a table, a monster's numbers are for the GM alone.
local health = {}

-- Each `health.word`, as it is shown.
local TERMS = {
  dead = game.term("dead"),
  down = game.term("down"),
  unhurt = game.term("unhurt"),
  hurt = game.term("hurt"),
  bloodied = game.term("bloodied"),
  ["near death"] = game.term("near death"),
}

---@param bearer Bearer
---@return boolean
function health.is_secret(bearer)
  return game.is_table() and bearer.kind == "character" and bearer.player == nil
end

---@param character Character
---@return Text
function health.numbers(character)
  local template = character.alive and "{hp}/{max} HP" or "{hp}/{max} HP, dead"
  return game.text(template, { hp = character.hp, max = character:stat("max_hp") })
end

--- In English, for comparing. To show it, give it to `game.term`.
---@param character Character
---@return string
function health.word(character)
  local hp, max = character.hp, character:stat("max_hp")
  if not character.alive then
    return "dead"
  elseif hp <= 0 then
    return "down"
  elseif hp >= max then
    return "unhurt"
  elseif hp * 2 > max then
    return "hurt"
  end
  return hp * 4 > max and "bloodied" or "near death"
end

--- What anyone who is present may know.
---@param character Character
---@return Text
function health.public(character)
  return health.is_secret(character) and TERMS[health.word(character)] or health.numbers(character)
end

return health
