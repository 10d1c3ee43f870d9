local assignments = require("core.lib.assignments")
local staff = require("core.lib.staff")
local targets = require("core.lib.targets")

return staff.command({
  description = "Take an item away from characters, and destroy it",
  who = "admin",
  world = "shared",
  section = "For the GM",
  paged = true,
  args = {
    { name = "item", type = "item_type" },
    { name = "targets", type = "characters", keyword = "from" },
    { name = "options", type = "pairs", optional = true, description = "count=3 takes up to three" },
  },
  run = function(ctx, args)
    local wanted = assignments.take_count(args.options)
    local unknown = next(args.options)
    if unknown then
      game.refuse('There is no option "{name}". There is only count.', { name = unknown })
    end
    targets.each(ctx, args.targets, function(target)
      local taken = 0
      for _, item in ipairs(target:items(args.item)) do
        local count = item.exists and math.min(item.count, wanted - taken) or 0
        if count > 0 then
          item:spend(count)
          taken = taken + count
        end
      end
      local template = taken > 0 and "{target} loses {item} ×{count}." or "{target} has no {item}."
      return template, { item = game.term(args.item.label), count = taken }, taken == 0
    end)
  end,
})
