local targets = require("core.lib.targets")

---@type Command
return {
  description = "Show hidden creatures to the players",
  aliases = { "unhide" },
  world = "tables",
  who = "gm",
  despite = "all",
  args = { { name = "names", type = "characters" } },
  run = function(ctx, args)
    for _, character in ipairs(args.names) do
      character.hidden = false
    end
    targets.each(ctx, args.names, function()
      return "**{target}** is in sight ({health})."
    end)
  end,
}
