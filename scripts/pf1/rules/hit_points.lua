-- What damage and healing mean.
local report = require("tracker.lib.report")
local saves = require("pf1.lib.saves")
local vitals = require("pf1.lib.vitals")

local MASSIVE_DAMAGE, MASSIVE_DAMAGE_DC = 50, 15

--- Adds to the nonlethal total, and returns what is left over as lethal damage.
---@param character Character
---@param amount number
---@return number
local function take_nonlethal(character, amount)
  if character:stat("nonliving") > 0 then
    return 0
  end
  local before = character:stat("nonlethal")
  local taken = math.min(amount, math.max(character:stat("max_hp") - before, 0))
  if taken > 0 then
    character:apply("nonlethal", { fields = { amount = before + taken } })
  end
  return amount - taken
end

---@param character Character
---@param amount number
local function check_massive_damage(character, amount)
  if settings.massive_damage and amount >= MASSIVE_DAMAGE and amount * 2 >= character:stat("max_hp") then
    character:tell("{name} takes massive damage.", { name = character })
    local passed, line = saves.roll(character, { stat = "fort", dc = MASSIVE_DAMAGE_DC })
    report.send({ line })
    if not passed then
      character:kill()
    end
  end
end

--- An effect that comes or goes may have moved Con, and with it the point of death.
---@param _ EffectInstance
---@param target any
local function recheck(_, target)
  if target.kind == "character" and target.alive and target.hp < 0 then
    vitals.check_death(target)
  end
end

---@type Rule
return {
  on_spawn = function(character)
    vitals.settle(character, character.hp)
  end,

  on_damage = function(character, hit)
    if hit.amount > 0 then
      character:cure("ends_on_wound")
    end
    if hit.nonlethal then
      local before = character:stat("nonlethal")
      hit.amount = take_nonlethal(character, hit.amount)
      if hit.account then
        hit.account.nonlethal = character:stat("nonlethal") - before
      end
    end
  end,

  on_hp_changed = function(character, change)
    if change.hit and change.hit.kind == "slipping" then
      vitals.check_death(character)
      return
    end
    vitals.settle(character, change.from)
    if character.alive and change.hit then
      check_massive_damage(character, change.from - change.to)
    end
  end,

  on_death = function(character)
    character:apply("dead")
    character:tell("💀 {name} is dead.", { name = character })
  end,

  on_apply = recheck,
  on_remove = function(effect, target, reason)
    if reason ~= "death" then
      vitals.restore(effect, target)
      recheck(effect, target)
    end
  end,
}
