-- Routine notices are silent, so one that is not comes before it is too late.
local buttons = require("wasteland.lib.buttons")
local causes = require("core.lib.causes")
local health = require("core.lib.health")
local notices = require("wasteland.lib.notices")

---@type Rule
return {
  on_hp_changed = {
    hp_at_most = notices.DANGER_HP,
    run = function(character, change)
      if notices.calls_for_warning(character, change) then
        local cause = causes.in_words(causes.blame(change.hit))
        character:tell(
          "🆘 **{name}** is in danger from {cause} ({health}). Eat or take medicine: at 0 HP you fall, and death is final.",
          { name = character, cause = cause, health = health.numbers(character) },
          { importance = "important", buttons = buttons.remedies(character) }
        )
      end
    end,
  },
}
