local people = require("core.lib.people")

---@type Command
return {
  description = "Hand one of an item to somebody",
  section = "Things",
  args = {
    { name = "item", type = "item" },
    { name = "name", type = "character", keyword = "to" },
  },
  run = function(ctx, args)
    -- The item is named now, since it may merge with a stack that it is moved to.
    local values = { giver = args.item.holder, item = game.text("{item}", args), name = args.name }
    if args.name == values.giver then
      game.refuse("{name} has it already.", values)
    elseif not args.name.alive then
      game.refuse("{name} is dead.", values)
    end
    args.item:move(args.name, 1)
    ctx:reply("{giver} gives {item} to {name}.", values)
    if args.name.player and not game.is_table() and not people.ignores(args.name.player, ctx.player) then
      args.name:tell("{giver} gives you {item}.", values)
    end
  end,
}
