local assignments = require("core.lib.assignments")
local targets = require("core.lib.targets")

---@type Command
return {
  description = "Give characters a new item",
  who = "gm",
  despite = "all",
  args = {
    { name = "item", type = "item_type" },
    { name = "targets", type = "characters" },
    { name = "fields", type = "pairs", optional = true },
  },
  run = function(ctx, args)
    local options = { fields = assignments.fields(args.item, args.fields) }
    targets.each(ctx, args.targets, function(target)
      target:give(args.item, 1, options)
      return "{target} gets {item}.", { item = args.item.label }
    end)
  end,
}
