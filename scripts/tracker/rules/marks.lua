local afflictions = require("tracker.lib.afflictions")
local ending_saves = require("tracker.lib.ending_saves")
local marks = require("tracker.lib.marks")
local threats = require("tracker.lib.threats")

---@type Rule
return {
  on_turn_end = function(_, member)
    ending_saves.roll(member)
  end,

  on_remove = function(effect)
    marks.set(effect, {})
  end,

  events = {
    ["core:describing"] = function(effect, notes)
      local save = marks.of(effect).save
      if save then
        table.insert(notes, game.text("a {save} ends it", { save = threats.describe(save) }))
      elseif effect.definition.tags.affliction and not effect.implied then
        table.insert(notes, afflictions.describe(effect))
      end
    end,
  },
}
