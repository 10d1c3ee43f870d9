local abilities = require("srd5.lib.abilities")
local edges = require("srd5.lib.edges")
local rollers = require("srd5.lib.rollers")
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
    rollers.NAMES,
    rollers.DC,
    edges.WITH,
    edges.IGNORING,
  },
  run = function(ctx, args)
    local save = { ability = saves.ability_of(args.ability), dc = args.dc }
    rollers.each(ctx, args.names, function(character)
      local _, line = saves.roll(character, save, { edges = edges.new(args) })
      return line
    end)
  end,
}
