-- Tells of changes to HP that do not come from a tick.
local buttons = require("wasteland.lib.buttons")
local causes = require("core.lib.causes")
local health = require("core.lib.health")
local notices = require("wasteland.lib.notices")

-- Kinds of hit whose own commands tell of them.
local TOLD_ELSEWHERE = { food = true, mining = true }

---@param attacker Character
---@param target Character
---@param damage integer
local function report_blow(attacker, target, damage)
  local values = { attacker = attacker, name = target, damage = damage, health = health.numbers(target) }
  attacker:tell("🗡️ You hit {name} for {damage}.", values)
  if target.encounter then
    target:tell("💥 {attacker} hits you for {damage}.", values)
  elseif notices.wants(target, "important") then
    local strike_back = { label = "⚔️ Strike back", command = "attack", args = { target = attacker } }
    local answers = target.hp > 0 and { strike_back, buttons.TRAVEL } or nil
    target:tell("💥 {attacker} hits you for {damage} ({health}).", values, { buttons = answers })
  end
end

---@type Rule
return {
  -- First, so that a blow is told before the fall or the death that it causes.
  priority = 30,

  on_hp_changed = {
    effects = false,
    run = function(character, change)
      local hit, lost = change.hit, change.from - change.to
      if hit == nil or TOLD_ELSEWHERE[hit.kind] then
        return
      elseif hit.kind == "attack" and hit.source then
        report_blow(hit.source, character, lost)
      elseif character.player and lost < 0 then
        character:tell("💚 +{hp} HP.", { hp = -lost })
      elseif character.player and notices.wants_damage(character) then
        local cause = causes.in_words(causes.blame(hit))
        local values = { lost = lost, cause = cause, health = health.numbers(character) }
        local options = {
          importance = "routine",
          buttons = hit.kind == "hunger" and change.to > 0 and buttons.remedies(character) or nil,
        }
        character:tell("💔 You lose {lost} HP to {cause} ({health}).", values, options)
      end
    end,
  },
}
