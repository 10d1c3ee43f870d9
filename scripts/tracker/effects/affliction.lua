-- A ruleset's poisons and diseases are `like` this one, with fields of their own.
local afflictions = require("tracker.lib.afflictions")

---@type Effect
return {
  name = "Affliction",
  icon = "🧪",
  description = "After its onset, calls for a save at each bout, and a failure brings its damage or condition.",
  tags = { "affliction" },
  bearers = "character",
  fields = {
    save = "",
    dc = 0,
    damage = "",
    condition = "",
    -- What the first failure brings instead.
    first_damage = "",
    first_condition = "",
    -- What a second failure adds to so much damage or more: an effect, or `drain` for a point of it.
    complication = "",
    complication_from = 1,
    -- The DC once it has been caught, if that is another.
    later_dc = 0,
    onset = "",
    frequency = "1 round",
    -- The bouts that it lasts, and the saves in a row that cure it. At 0 there is no such end.
    times = 0,
    cure = 1,
    -- How far it has come.
    incubating = false,
    has_struck = false,
    bouts = 0,
    passed = 0,
  },
  on_apply = afflictions.begin,
  on_turn_start = afflictions.on_turn_start,
  timers = { bout = afflictions.on_timer },
}
