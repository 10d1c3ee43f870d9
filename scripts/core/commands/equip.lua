local inventory = require("core.lib.inventory")

---@param item ItemInstance
---@return boolean
local function can_be_equipped(item)
  return item.definition.slot ~= nil and not item.equipped
end

---@type Command
return {
  description = "Wear or wield an item",
  section = "Things",
  despite = { "fighting" },
  args = { { name = "item", type = "item", choices = inventory.choices(can_be_equipped) } },
  run = function(ctx, args)
    if args.item.equipped then
      game.refuse("{item} is equipped already.", args)
    end
    ctx:reply("{name} equips {item}.", { name = args.item.holder, item = args.item })
    args.item:equip()
  end,
}
