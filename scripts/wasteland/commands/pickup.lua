local ground = require("wasteland.lib.ground")
local screens = require("wasteland.lib.screens")

---@type Command
return {
  description = "Take an item from the ground or a corpse, or else everything",
  section = "Things",
  who = "characters",
  args = { { name = "item", type = "item", in_place = true, optional = true } },
  run = function(ctx, args)
    local items = { args.item }
    if args.item == nil or args.item.definition.tags.container then
      items = ground.takeable(args.item or ctx.place)
    end
    if #items == 0 then
      screens.refuse(ctx.character, "There is nothing to pick up.")
    end
    ground.take(ctx.character, items)
    screens.show_briefly(ctx.character)
  end,
}
