local ground = require("wasteland.lib.ground")
local inventory = require("core.lib.inventory")
local screens = require("wasteland.lib.screens")

local MOST_AT_ONCE = 100

---@type Command
return {
  description = "Take an item from the ground or a corpse, or else everything",
  who = "characters",
  args = { { name = "item", type = "item", in_place = true, optional = true } },
  run = function(ctx, args)
    local items = { args.item }
    if args.item == nil or args.item.definition.tags.container then
      items = ground.takeable(args.item or ctx.place)
    end
    if #items == 0 then
      game.refuse("There is nothing to pick up.")
    end
    local taken = {}
    for position = 1, math.min(#items, MOST_AT_ONCE) do
      taken[position] = inventory.label(items[position])
      items[position]:move(ctx.character)
    end
    ctx:reply("🫳 You pick up {items}.", { items = taken })
    screens.follow_briefly(ctx)
  end,
}
