local histories = require("core.lib.histories")
local staff = require("core.lib.staff")

return staff.command({
  description = "Show what players have reported",
  world = "shared",
  args = { histories.BEFORE },
  run = function(ctx, args)
    local filter = { kind = "report", before = args.before, limit = 10 }
    histories.reply(ctx, filter, { title = game.text("🚩 **Reports**") })
  end,
})
