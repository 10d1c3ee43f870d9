local account = require("core.lib.account")

return account.command({
  description = "Stop all messages that you have not asked for",
  world = "shared",
  despite = { "all", "banned" },
  args = { { name = "off", type = "flag", description = "Get them again" } },
  run = function(ctx, args)
    ctx:silence(not args.off)
    if args.off then
      return ctx:reply("🔔 You get messages again.", {}, { back = true })
    end
    ctx:reply(
      "🔕 I now write only in answer to you. The game goes on, and you are not told even of a death. /stop off ends this.",
      {},
      { buttons = { { label = "🔔 Get messages again", command = "stop", args = { off = true } } } }
    )
  end,
})
