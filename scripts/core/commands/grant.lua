local assignments = require("core.lib.assignments")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Give characters a new item",
  who = "gm",
  despite = "all",
  paged = true,
  args = {
    { name = "item", type = "item_type" },
    { name = "targets", type = "characters" },
    { name = "fields", type = "pairs", optional = true, description = "Its fields, and count=3 for three" },
  },
  run = function(ctx, args)
    local count = args.item.fields.count == nil and assignments.take_count(args.fields) or 1
    local options = { fields = assignments.fields(args.item, args.fields) }
    targets.each(ctx, args.targets, function(target)
      target:give(args.item, count, options)
      return count > 1 and "{target} gets {item} ×{count}." or "{target} gets {item}.",
        { item = game.term(args.item.label), count = count }
    end)
  end,
}
