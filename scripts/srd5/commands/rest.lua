local fight = require("tracker.lib.fight")

---@type Command
return {
  extends = "tracker:rest",
  args = {
    {
      name = "lack",
      type = "choice",
      keyword = "without",
      optional = true,
      choices = { "food", "drink" },
      description = "Without food or drink, exhaustion stays",
    },
  },
  before = function()
    if fight.current() then
      game.refuse("Nobody rests during a fight. /end it first.")
    end
  end,
}
