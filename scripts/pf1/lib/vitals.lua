-- Between 0 HP and death: disabled, dying and stable.
local abilities = require("pf1.lib.abilities")
local d20 = require("pf1.lib.d20")
local report = require("pf1.lib.report")

local vitals = {}

local RECOVERY_DC = 10
local STATES = { "disabled", "dying", "stable" }

--- Puts a character in one of the states, or in none.
---@param character Character
---@param state string?
local function enter(character, state)
  for _, other in ipairs(STATES) do
    if other ~= state then
      character:remove(other)
    end
  end
  if state and character:stacks(state) == 0 and character:apply(state) then
    local values = { name = character, state = game.definition("effect", state).label }
    character:tell("{name} is now {state}.", values)
  end
end

--- Kills a character whose HP or Con call for it.
---@param character Character
---@return boolean is_dead
function vitals.check_death(character)
  local is_nonliving = character:stat("nonliving") > 0
  local con = is_nonliving and 0 or character:stat("con")
  if character.hp <= -con or (con == 0 and not is_nonliving) then
    character:kill()
  end
  return not character.alive
end

--- Brings the state into line with the HP.
---@param character Character
---@param from integer The HP before.
function vitals.settle(character, from)
  local hp = character.hp
  if vitals.check_death(character) then
    return
  elseif hp > 0 then
    -- A state that the GM gave to one with HP to spare outlasts further damage.
    if hp > from then
      enter(character, nil)
    end
  elseif hp == 0 then
    enter(character, "disabled")
  elseif hp <= from then
    enter(character, "dying")
  elseif not character:has("disabled") then
    enter(character, "stable")
    character:apply("stable", { fields = { tended = true } })
  end
end

--- The roll of the dying to stabilize, and of the stable to wake.
---@param character Character
---@param aim string
---@return boolean
function vitals.recovery_check(character, aim)
  local values = { name = character, aim = aim }
  if character:has_tag("continuing_damage") then
    character:tell("{name} is still taking damage, and cannot {aim}.", values)
    return false
  end
  local roll = d20.roll(abilities.modifier(character, "con") + math.min(character.hp, 0), RECOVERY_DC)
  -- It is a check and not a save, so a natural 1 is only a 1.
  local passed = roll.passed or roll.total >= RECOVERY_DC
  values.face, values.bonus, values.total = roll.face, roll.bonus, roll.total
  values.outcome = passed and "succeeds" or "fails"
  local whole = "🎲 {name} rolls to {aim}: {face}{bonus} = **{total}**, and {outcome}."
  report.send({ report.line({ character }, whole, "🎲 {name} rolls to {aim}, and {outcome}.", values) })
  return passed
end

--- The HP that a failed recovery check costs. It does not change the state, short of death.
---@param character Character
function vitals.slip(character)
  character:damage(1, { kind = "slipping" })
end

return vitals
