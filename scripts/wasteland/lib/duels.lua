-- Whether one player may strike another. Nothing protects the downed, but an attacker must still wait.
local lives = require("wasteland.lib.lives")
local places = require("wasteland.lib.places")

local duels = {}

---@param seconds number
---@return Span
local function rounded_up(seconds)
  return game.duration(seconds > 60 and math.ceil(seconds / 60) .. "m" or math.ceil(seconds) .. "s")
end

--- Why this player cannot be attacked at all.
---@param victim Character
---@return Text?
function duels.protection(victim)
  local is_new = victim.data.born and not victim.data.has_attacked_a_player and settings.newcomer_minutes > 0
  local left = is_new and settings.newcomer_minutes * 60 - lives.seconds(victim) or 0
  if places.is(victim.place, "safe") then
    return game.text("{place} is safe: nobody fights here.", { place = victim.place })
  elseif not settings.pvp then
    return game.text("Players do not fight each other in this world.")
  elseif left > 0 then
    return game.text(
      "{name} is a newcomer, and safe from players for another {time}.",
      { name = victim, time = rounded_up(left) }
    )
  end
end

--- Why it is too soon. The victim's time counts too, so that a gang is no faster than one.
---@param attacker Character
---@param victim Character
---@return Text?
function duels.wait(attacker, victim)
  local taken = not victim:has_tag("downed") and victim.data.last_blow_taken
  local last = math.max(attacker.data.last_blow_dealt or -math.huge, taken or -math.huge)
  local left = last + settings.pvp_cooldown_seconds - game.now()
  return left > 0
      and game.text("You can strike {name} in {time}.", { name = victim, time = rounded_up(left) })
    or nil
end

---@param attacker Character
---@param victim Character
function duels.note_blow(attacker, victim)
  attacker.data.has_attacked_a_player = true
  attacker.data.last_blow_dealt, victim.data.last_blow_taken = game.now(), game.now()
end

return duels
