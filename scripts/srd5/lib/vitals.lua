-- What happens at 0 HP.
local d20 = require("srd5.lib.d20")
local edges = require("srd5.lib.edges")
local exhaustion = require("srd5.lib.exhaustion")
local recovery = require("tracker.lib.recovery")
local report = require("tracker.lib.report")

local vitals = {}

local DEATH_SAVE_DC, DECIDING_COUNT = 10, 3

---@param dying EffectInstance
---@return Text
function vitals.tally(dying)
  return game.text("successes {successes}, failures {failures}", dying.fields)
end

---@param dying EffectInstance
---@param character Character
local function decide(dying, character)
  character:tell("🩸 {name}'s death saves: {tally}.", { name = character, tally = vitals.tally(dying) })
  if dying.failures >= DECIDING_COUNT then
    character:kill()
  elseif dying.successes >= DECIDING_COUNT then
    character:apply("stable")
    character:tell("🩹 {name} is stable.", { name = character })
  end
end

---@param dying EffectInstance
---@param character any
function vitals.roll_death_save(dying, character)
  local passed, line, face = d20.test(character, {
    title = game.text("death save"),
    bonus = character:stat("saves"),
    edges = edges.gather(edges.new(), character, { "saves", "death_saves" }),
    dc = DEATH_SAVE_DC,
    stats = { "saves" },
  })
  report.send({ line })
  if face == 20 then
    character:heal(1)
    return
  elseif face == 1 then
    dying.failures = dying.failures + 2
  elseif passed then
    dying.successes = dying.successes + 1
  else
    dying.failures = dying.failures + 1
  end
  decide(dying, character)
end

--- For a character with no HP left, or fewer. HP stop at 0.
---@param character Character
---@param hit Hit? The damage that did it.
function vitals.fall(character, hit)
  local excess, was_down = -character.hp, character:has_tag("down")
  character.hp = 0
  if character.player == nil and recovery.regenerates(character) then
    -- rules/regeneration.lua decides at its next turn.
    character:apply("stable")
  elseif character.player == nil or (hit and excess >= character:stat("max_hp")) then
    character:kill()
  elseif not was_down then
    character:tell("🩸 {name} falls unconscious, and is dying.", { name = character })
    character:apply("dying")
  elseif hit then
    local dying = character:effects("dying")[1] or character:apply("dying")
    if dying then
      dying.failures = dying.failures + (hit.critical and 2 or 1)
      decide(dying, character)
    end
  end
end

---@param character Character
function vitals.rise(character)
  if character:cure("down") > 0 and not character:has("unconscious") then
    character:tell("{name} comes to.", { name = character })
  end
end

--- Brings one of the dead back, for a command that is about to remove `dead`.
---@param bearer Bearer
---@param removed Definition
function vitals.before_removal(bearer, removed)
  if removed.id == "srd5:dead" and bearer.kind == "character" and not bearer.alive then
    exhaustion.ease(bearer --[[@as Character]], 1)
    bearer:revive(1)
  end
end

return vitals
