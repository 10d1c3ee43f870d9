-- How fast a player may speak, and the last that they said.
local speech = {}

local LINES_KEPT, CHARACTERS_KEPT = 3, 200

--- Takes one from the player's allowance, which comes back evenly over a minute.
---@param player Player
---@return integer? seconds How long to wait, if there is none to take.
function speech.take_turn(player)
  local rate, now = settings.speech_per_minute, game.now()
  if rate == 0 then
    return nil
  end
  local rested_at = math.max(player.data.speech_rested_at or now, now) + 60 / rate
  local excess = rested_at - now - 60
  if excess > 0.001 then
    return math.ceil(excess)
  end
  player.data.speech_rested_at = rested_at
end

---@param player Player?
---@return string[]
function speech.lately(player)
  return player and player.data.said or {}
end

---@param player Player
---@param words string
function speech.remember(player, words)
  local said, cut = table.clone(speech.lately(player)), utf8.offset(words, CHARACTERS_KEPT + 1)
  table.insert(said, cut and cut <= #words and words:sub(1, cut - 1) .. "…" or words)
  player.data.said = table.move(said, math.max(1, #said - LINES_KEPT + 1), #said, 1, {})
end

return speech
