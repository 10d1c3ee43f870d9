local inventory = require("core.lib.inventory")

---@param item ItemInstance
---@return boolean
local function is_food(item)
  return item.definition.tags.food == true
end

---@type Command
return {
  description = "Eat or drink, for HP and stamina",
  section = "Surviving",
  who = "characters",
  despite = { "fighting" },
  args = { { name = "food", type = "item", choices = inventory.choices(is_food), prompt = "🍴 Eat what?" } },
  run = function(ctx, args)
    local definition = args.food.definition
    if not is_food(args.food) then
      game.refuse("You cannot eat {food}.", args)
    end
    ctx:reply("You have some {food}.", args)
    args.food:use(ctx.character)
    if args.food.exists then
      args.food:spend()
    end
    game.emit("core:used", ctx.character, definition, ctx.character)
  end,
}
