local corpses = require("permadeath.lib.corpses")
local inventory = require("core.lib.inventory")

---@type Command
return {
  description = "Take everything from a corpse",
  section = "Things",
  who = "characters",
  args = {
    {
      name = "corpse",
      type = "item",
      in_place = true,
      choices = function(ctx)
        local choices = {}
        for _, corpse in ipairs(ctx.place:items("corpse")) do
          table.insert(choices, { label = corpses.name(corpse), value = corpse })
        end
        return choices
      end,
    },
  },
  run = function(ctx, args)
    if args.corpse.definition ~= game.definition("item", "corpse") then
      game.refuse("{corpse} is not a corpse.", args)
    end
    local taken = {}
    for _, item in ipairs(args.corpse:items()) do
      table.insert(taken, inventory.label(item))
      item:move(ctx.character)
    end
    local values = { items = taken, corpse = corpses.name(args.corpse) }
    if #taken == 0 then
      game.refuse("{corpse} has been picked clean.", values)
    end
    ctx:reply("You take {items} from {corpse}.", values)
  end,
}
