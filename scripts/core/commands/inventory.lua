local health = require("core.lib.health")
local inventory = require("core.lib.inventory")
local lists = require("core.lib.lists")
local targets = require("core.lib.targets")

local MOST_LINES, MOST_BUTTONS = 100, 20

---@param item ItemInstance
---@return Button?
local function button_for(item)
  local verb, template = "use", "Use {item}"
  if item.definition.slot then
    verb = item.equipped and "unequip" or "equip"
    template = item.equipped and "Unequip {item}" or "Equip {item}"
  elseif not inventory.is_usable(item) then
    return nil
  end
  return { label = game.text(template, { item = item }), command = verb, args = { item = item } }
end

---@type Command
return {
  description = "List what you carry, and what it cures",
  section = "Things",
  kind = "self",
  despite = { "dead", "fighting" },
  args = { { name = "name", type = "character", optional = true, description = "For a GM" } },
  run = function(ctx, args)
    local character = targets.or_self(ctx, args.name)
    if character.player ~= ctx.player and not ctx.is_gm then
      game.refuse("You can only look through your own things.")
    end
    local items, lines, buttons = character:items(), {}, {}
    for position = 1, math.min(#items, MOST_LINES) do
      table.insert(lines, inventory.line(items[position]))
      if #buttons < MOST_BUTTONS then
        buttons[#buttons + 1] = button_for(items[position])
      end
    end
    lists.with_rest(lines, #items)
    local heading = #items > 0 and "🎒 **{name}** carries:" or "🎒 **{name}** carries nothing."
    table.insert(lines, 1, game.text(heading, { name = character }))
    ctx:reply(game.lines(lines), { buttons = buttons, back = true, private = health.is_secret(character) })
  end,
}
