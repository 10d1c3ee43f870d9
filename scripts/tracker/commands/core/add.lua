local copies = require("tracker.lib.copies")
local sheets = require("tracker.lib.sheets")
local targets = require("core.lib.targets")
local traits = require("tracker.lib.traits")

---@type Command
return {
  overrides = "core:add",
  description = "Make a creature, or numbered copies of one",
  args = {
    { name = "name", type = "name", description = "Goblin x3 makes Goblin 1, Goblin 2 and Goblin 3" },
    {
      name = "stats",
      type = "pairs",
      optional = true,
      description = "Base stats, hp, defences, class, party, group, encounter, count and hidden=yes",
    },
  },
  run = function(ctx, args)
    local given = args.stats
    local hidden = traits.take_hidden(given)
    local names = copies.names(ctx, args.name, given)
    local sheet, newcomer = traits.newcomer(ctx, given)
    newcomer.hidden = hidden
    args.made = {}
    for _, name in ipairs(names) do
      table.insert(args.made, sheets.create(ctx, name, sheet, newcomer))
    end
    targets.each(ctx, args.made, function()
      return "Added **{target}** ({health})."
    end)
    return args.made
  end,
}
