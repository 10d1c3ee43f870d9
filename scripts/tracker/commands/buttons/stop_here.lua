local fight = require("tracker.lib.fight")
local turns = require("tracker.lib.turns")

---@type Command
return {
  description = "The button that keeps the turn with someone who cannot act",
  world = "tables",
  hidden = true,
  despite = "all",
  args = { { name = "turn", type = "integer" } },
  run = function(ctx, args)
    local encounter = fight.required()
    turns.check_current(encounter, args.turn)
    local values = { name = turns.own(ctx, encounter) }
    ctx:reply("The turn stays with **{name}**.", values, { buttons = turns.buttons(encounter) })
  end,
}
