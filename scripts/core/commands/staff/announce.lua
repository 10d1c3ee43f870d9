local people = require("core.lib.people")
local staff = require("core.lib.staff")

return staff.command({
  description = "Tell every player of this world",
  world = "shared",
  args = { { name = "text", type = "text", prompt = "What do you announce?" } },
  run = function(ctx, args)
    people.check_not_muted(ctx)
    game.announce("📢 **Announcement:** {text}", args)
  end,
})
