-- Between 0 HP and death: disabled, dying and stable.
local abilities = require("pf1.lib.abilities")
local d20 = require("pf1.lib.d20")
local recovery = require("tracker.lib.recovery")
local report = require("tracker.lib.report")

local vitals = {}

local RECOVERY_DC = 10
local STATES = { "disabled", "dying", "stable" }

--- Puts a character in one of the states, or in none.
---@param character Character
---@param state string?
local function enter(character, state)
  -- The new state comes first, since `restore` would put back the last one to go.
  if state and character:stacks(state) == 0 and character:apply(state) then
    local values = { name = character, state = game.term(game.definition("effect", state).label) }
    character:tell("{name} is now {state}.", values)
  end
  for _, other in ipairs(STATES) do
    if other ~= state then
      character:remove(other)
    end
  end
end

--- Whether this is `dead` on the dead, or one of the states on a character who is out of HP.
---@param target any
---@param definition Definition
---@return boolean
local function is_held(target, definition)
  if target.kind ~= "character" or not definition.tags.vital then
    return false
  elseif definition.id == "pf1:dead" then
    return not target.alive
  end
  return target.alive and target.hp <= 0
end

--- Puts back a state that /clear, /reset or a timer took from one who is no better off.
---@param effect EffectInstance
---@param target any
function vitals.restore(effect, target)
  if is_held(target, effect.definition) and not target:has_tag("vital") then
    target:apply(effect.definition, { fields = { tended = effect.fields.tended } })
    target:tell(
      target.alive and "{name} stays {state} until it is healed."
        or "{name} stays {state} until /remove dead raises it.",
      { name = target, state = game.term(effect.definition.label) }
    )
  end
end

--- Kills a character whose HP or Con call for it.
---@param character Character
---@return boolean is_dead
function vitals.check_death(character)
  local is_nonliving = character:stat("nonliving") > 0
  local con = is_nonliving and 0 or character:stat("con")
  local is_past_saving = character.hp <= -con and not recovery.is_regenerating(character)
  if is_past_saving or (con == 0 and not is_nonliving) then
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

---@param ctx Context
---@param character Character
local function raise(ctx, character)
  if not ctx.is_gm then
    game.refuse("Only the GM can raise the dead.")
  end
  character:revive(1)
  if vitals.check_death(character) then
    game.refuse("{name} cannot live with Con 0. /set it first.", { name = character }, { private = true })
  end
  ctx:reply("{name} lives again.", { name = character })
end

--- For a command that removes one effect by name: taking `dead` away raises the dead,
--- and the state that HP call for is refused.
---@param ctx Context
---@param target any
---@param definition Definition
function vitals.before_removal(ctx, target, definition)
  if not is_held(target, definition) then
    return
  elseif not target.alive then
    raise(ctx, target)
  elseif target:has(definition) and #target:effects("vital") == 1 then
    game.refuse(
      "{name} is {state} because of its HP. Use /heal, or /apply stable for a Heal check.",
      { name = target, state = definition }
    )
  end
end

--- The roll of the dying to stabilize, and of the stable to wake.
---@param character Character
---@param aim string
---@return boolean
function vitals.recovery_check(character, aim)
  local values = { name = character, aim = game.term(aim) }
  if character:has_tag("continuing_damage") then
    character:tell("{name} is still taking damage, and cannot {aim}.", values)
    return false
  end
  local roll = d20.roll(abilities.modifier(character, "con") + math.min(character.hp, 0), RECOVERY_DC)
  -- It is a check and not a save, so a natural 1 is only a 1.
  local passed = roll.passed or roll.total >= RECOVERY_DC
  values.face, values.bonus, values.total = roll.face, roll.bonus, roll.total
  values.outcome = game.text(passed and "succeeds" or "fails")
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
