local inventory = require("core.lib.inventory")

---@param item ItemInstance
---@return boolean
local function is_equipped(item)
  return item.equipped
end

---@type Command
return {
  description = "Take off or put away an item",
  section = "Things",
  despite = { "fighting" },
  args = { { name = "item", type = "item", choices = inventory.choices(is_equipped) } },
  run = function(ctx, args)
    if not args.item.equipped then
      game.refuse("{item} is not equipped.", args)
    end
    ctx:reply("{name} unequips {item}.", { name = args.item.holder, item = args.item })
    args.item:unequip()
  end,
}
