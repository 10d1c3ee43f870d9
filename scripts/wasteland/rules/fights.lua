-- How fights end, and how they go on when the survivor does nothing.
local buttons = require("wasteland.lib.buttons")
local fights = require("wasteland.lib.fights")
local goals = require("wasteland.lib.goals")
local ground = require("wasteland.lib.ground")
local loot = require("wasteland.lib.loot")
local screens = require("wasteland.lib.screens")
local wildlife = require("wasteland.lib.wildlife")

---@param creature Character
local function fall(creature)
  local victors = fights.opponent(creature) and fights.survivors(creature.encounter --[[@as Encounter]]) or {}
  local drops = loot.roll(creature.definition.fields.loot or {}, creature.place)
  ground.sweep(creature.place)
  creature:set_timer("rot", settings.respawn_after)
  for _, victor in ipairs(victors) do
    -- No screen follows when somebody else's command dealt the last blow, hence the button.
    local values = { foe = creature, drops = drops }
    victor:tell("🏆 You defeated {foe}! It leaves {drops}.", values, { buttons = { buttons.LOOK } })
    goals.reach(victor, "fight")
  end
end

--- Returns whether it has.
---@param encounter Encounter
---@return boolean
local function end_if_one_sided(encounter)
  local survivor = fights.survivors(encounter)[1]
  local is_over = not survivor or not fights.opponent(survivor)
  if is_over then
    encounter:finish()
  end
  return is_over
end

---@param survivor Character
local function hesitate(survivor)
  local foe = fights.opponent(survivor)
  if foe == nil then
    return
  elseif settings.flee_when_idle then
    survivor:tell("⌛ Left to yourself, you try to get away.")
    fights.flee(survivor, foe)
  else
    survivor:tell("⌛ You hesitate, and your turn passes.")
    fights.end_turn(survivor)
  end
  screens.show(survivor)
end

---@type Rule
return {
  -- Before any rule moves the dead out of their encounter.
  priority = 20,

  on_death = function(character)
    if wildlife.is_creature(character) then
      fall(character)
    end
    fights.finish(character)
  end,

  -- Creatures lose interest in the downed, which leaves time for a rescue.
  on_apply = function(effect, target)
    if effect.definition.tags.downed and target.kind == "character" then
      fights.finish(target)
    end
  end,

  on_remove = function(effect, target)
    if effect.definition.tags.downed and target.kind == "character" then
      screens.show(target)
    end
  end,

  -- Nobody is left fighting thin air.
  before_delete = function(record)
    local encounter = record.kind == "character"
      and fights.opponent(record --[[@as Character]])
      and record.encounter
    if encounter then
      -- It leaves first, since the end of the fight would delete a stray before other rules have seen it.
      encounter:remove(record --[[@as Character]])
      end_if_one_sided(encounter)
    end
  end,

  on_encounter_end = function(encounter)
    for _, member in ipairs(encounter:order()) do
      if member.alive and member.data.is_stray then
        member:delete()
      end
    end
  end,

  timers = {
    idle = function(encounter)
      for _, survivor in ipairs(fights.survivors(encounter)) do
        if survivor.exists and survivor.encounter == encounter and fights.is_idle(survivor) then
          hesitate(survivor)
        end
      end
      if encounter.exists and not end_if_one_sided(encounter) then
        fights.watch(encounter)
      end
    end,

    rot = function(creature)
      if not creature.alive then
        creature:delete()
      end
    end,
  },
}
