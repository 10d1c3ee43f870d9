local targets = require("core.lib.targets")

---@type Command
return {
  description = "Keep creatures out of everything that players see",
  world = "tables",
  who = "gm",
  despite = "all",
  args = { { name = "names", type = "characters" } },
  run = function(ctx, args)
    for _, character in ipairs(args.names) do
      if character.player then
        game.refuse("{name} is a player's character, and cannot be hidden.", { name = character })
      end
      character.hidden = true
    end
    targets.each(ctx, args.names, function()
      return "{target} is hidden until you /reveal it."
    end)
  end,
}
