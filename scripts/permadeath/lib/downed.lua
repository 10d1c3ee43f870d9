-- Going down, and getting up again.
local downed = {
  CALL_FOR_HELP = { label = "📣 Call for help", command = "say", args = { words = "Help! I'm down!" } },
}

--- What to blame for a hit. A pack can word it by giving the hit a `cause`.
---@param hit Hit?
---@return string
function downed.cause(hit)
  local culprit = hit and (hit.cause or hit.effect or hit.source)
  return culprit and tostring(game.text("{culprit}", { culprit = culprit })) or "injuries"
end

--- One button may go to many players, so it names the salts instead of holding anyone's.
---@param patient Character
---@return Button
local function revive_button(patient)
  local label = game.text("🧂 Revive {name}", { name = patient })
  return { label = label, command = "use", args = { item = "smelling_salts", name = patient } }
end

---@param character Character
---@param hit Hit?
function downed.fall(character, hit)
  local cause = downed.cause(hit)
  local effect =
    character:apply("incapacitated", { duration = settings.time_to_die, fields = { cause = cause } })
  if effect == nil then
    return
  end
  local values = { name = character, cause = cause, time = effect.remaining.text }
  character:tell(
    "😵 You are incapacitated by {cause}! Unless somebody uses smelling salts on you, you have {time} to live. "
      .. "You can still call for help with /say.",
    values,
    { importance = "important", buttons = { downed.CALL_FOR_HELP } }
  )
  character.place:announce(
    "😵 **{name}** is incapacitated, and will die in {time} without smelling salts.",
    values,
    { importance = "important", except = { character }, buttons = { revive_button(character) } }
  )
end

---@param character Character
function downed.announce_rise(character)
  local values = { name = character, hp = character.hp }
  character:tell("💫 You get back up with {hp} HP.", values, { importance = "important" })
  character.place:announce("💫 **{name}** gets back up.", values, { except = { character } })
end

return downed
