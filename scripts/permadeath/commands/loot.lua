local inventory = require("core.lib.inventory")

---@type Command
return {
  description = "Take everything from a corpse",
  who = "characters",
  args = {
    {
      name = "corpse",
      type = "item",
      in_place = true,
      choices = function(ctx)
        return ctx.place:items("corpse")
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
    if #taken == 0 then
      game.refuse("{corpse} has been picked clean.", args)
    end
    ctx:reply("You take {items} from {corpse}.", { items = taken, corpse = args.corpse })
  end,
}
