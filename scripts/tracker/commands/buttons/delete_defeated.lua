local roster = require("tracker.lib.roster")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "The button that /end offers",
  world = "tables",
  who = "gm",
  hidden = true,
  despite = "all",
  args = { { name = "names", type = "characters" } },
  run = function(ctx, args)
    targets.each(ctx, args.names, function(character)
      -- The button may be pressed long after it was offered.
      if character.encounter or not roster.is_defeated(character) then
        return "{target} is back in play, and stays."
      end
      character:delete()
      return "Deleted {target}."
    end)
  end,
}
