local abilities = require("srd5.lib.abilities")
local boosts = require("tracker.lib.boosts")
local edges = require("srd5.lib.edges")
local rolling = require("tracker.lib.rolling")
local saves = require("srd5.lib.saves")

---@type Command
return {
  description = "Roll a saving throw",
  world = "tables",
  despite = "all",
  args = {
    {
      name = "ability",
      type = "stat",
      choices = function()
        return abilities.tagged("ability")
      end,
    },
    rolling.NAMES,
    rolling.DC,
    edges.WITH,
    edges.IGNORING,
    boosts.ADD,
  },
  run = function(ctx, args)
    local save = { ability = saves.ability_of(args.ability), dc = args.dc }
    rolling.each(ctx, args.names, function(character)
      local _, line = saves.roll(character, save, { edges = edges.new(args), add = args.add })
      return line
    end, args.dc ~= nil)
  end,
}
