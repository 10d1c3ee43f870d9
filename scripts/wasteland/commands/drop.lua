local ground = require("wasteland.lib.ground")
local screens = require("wasteland.lib.screens")

---@type Command
return {
  description = "Leave one of an item on the ground",
  section = "Things",
  who = "characters",
  args = { { name = "item", type = "item", prompt = "Drop what?" } },
  run = function(ctx, args)
    ctx:reply("You drop {item}.", args)
    args.item:move(ctx.place, 1)
    ground.sweep(ctx.place)
    screens.show_briefly(ctx.character)
  end,
}
