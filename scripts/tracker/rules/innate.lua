-- Clearing effects does not change what a creature is.
local roster = require("tracker.lib.roster")
local sheets = require("tracker.lib.sheets")

local CLEARING = { ["core:clear"] = true, ["tracker:reset"] = true }

---@type Rule
return {
  after_command = function(ctx)
    for _, character in
      ipairs(game.is_table() and ctx.command and CLEARING[ctx.command.id] and roster.all() or {})
    do
      sheets.restore_innate(character)
    end
  end,
}
