-- Going down, and getting up again.
local secrets = require("core.lib.secrets")

local downed = {
  CALL_FOR_HELP = { label = "📣 Call for help", command = "shout" },
}

--- What to blame for a hit. A pack can word it by giving the hit a `cause`.
---@param hit Hit?
---@return string
function downed.cause(hit)
  local culprit = hit and (hit.cause or hit.effect or hit.source)
  if hit and not hit.cause and hit.effect and hit.effect.secret then
    return secrets.UNKNOWN
  end
  return culprit and tostring(game.text("{culprit}", { culprit = culprit })) or "injuries"
end

--- The cause, fit for `kill`. `by_player` says that it is a player's name.
---@param hit Hit?
---@return { cause: string, by_player: boolean }
function downed.blame(hit)
  local cause, source = downed.cause(hit), hit and hit.source
  return { cause = cause, by_player = source ~= nil and source.player ~= nil and source.name == cause }
end

--- The cause as a template's value. A player's name is not translated, whatever word it happens to be.
---@param blame Values From `blame`, or the details of a death.
---@return Text|string
function downed.in_words(blame)
  local cause = blame.cause or game.term("injuries")
  return type(cause) == "string" and not blame.by_player and game.term(cause) or cause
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
  local blame = downed.blame(hit)
  local effect = character:apply("incapacitated", { duration = settings.time_to_die, fields = blame })
  if effect == nil then
    return
  end
  local values = { name = character, cause = downed.in_words(blame), time = effect.remaining }
  character:tell(
    "😵 You are incapacitated by {cause}! Unless somebody uses smelling salts on you, you have {time} to live. "
      .. "You can still call for help with /shout, and speak with /say.",
    values,
    { importance = "important", buttons = { downed.CALL_FOR_HELP } }
  )
  character.place:announce(
    "😵 **{name}** is incapacitated, and will die in {time} without smelling salts. Cause: {cause}.",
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
