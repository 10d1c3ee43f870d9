local boosts = require("tracker.lib.boosts")
local rolling = require("tracker.lib.rolling")
local saves = require("pf1.lib.saves")

---@type Command
return {
  description = "Roll a saving throw",
  world = "tables",
  despite = "all",
  args = {
    {
      name = "save",
      type = "stat",
      description = "fort, ref or will",
      choices = function()
        return rolling.tagged("save")
      end,
    },
    rolling.NAMES,
    rolling.DC,
    {
      name = "effect",
      type = "effect",
      keyword = "against",
      optional = true,
      description = "For what counts only against fear",
    },
    boosts.ADD,
  },
  run = function(ctx, args)
    if not args.save.tags.save then
      game.refuse("A save is fort, ref or will.")
    end
    local save = { stat = args.save.key, dc = args.dc, against = args.effect, add = args.add }
    rolling.each(ctx, args.names, function(character)
      local _, line = saves.roll(character, save)
      return line
    end, args.dc ~= nil)
  end,
}
