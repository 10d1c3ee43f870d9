-- Going down, and getting up again.
local causes = require("core.lib.causes")

local downed = {
  CALL_FOR_HELP = { label = "📣 Call for help", command = "shout" },
}

-- Packs know it by this module's name.
downed.cause = causes.of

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
  local blame = causes.blame(hit)
  local effect = character:apply("incapacitated", { duration = settings.time_to_die, fields = blame })
  if effect == nil then
    return
  end
  local values = { name = character, cause = causes.in_words(blame), time = effect.remaining }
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
