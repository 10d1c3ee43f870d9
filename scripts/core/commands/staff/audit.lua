local histories = require("core.lib.histories")
local staff = require("core.lib.staff")

return staff.command({
  description = "Show what staff have done, in every world",
  args = { histories.BEFORE },
  run = function(ctx, args)
    local title = game.text("🛠️ **What staff have done**")
    histories.reply(ctx, { kind = "staff", before = args.before }, { title = title })
  end,
})
