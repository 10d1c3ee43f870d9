local effects = require("core.lib.effects")
local pools = require("core.lib.pools")

local inventory = {}

local MOST_OWNERS = 100

---@param item ItemInstance
---@return boolean
function inventory.is_usable(item)
  local definition = item.definition
  return not definition.missing and (definition.has_use or #definition.treats > 0)
end

---@param item ItemInstance
---@return Text
function inventory.label(item)
  local icon = item.definition.icon
  local values = { icon = icon and icon .. " " or "", item = item, count = item.count }
  return game.text(item.count > 1 and "{icon}{item} ×{count}" or "{icon}{item}", values)
end

--- The item with its own pools, what it cures, and the effects on it.
---@param item ItemInstance
---@return Text
function inventory.line(item)
  local notes = item.equipped and { game.term("equipped") } or {}
  for _, gauge in ipairs(pools.gauges(item, item.definition.stats or {})) do
    table.insert(notes, gauge)
  end
  local treats = effects.definitions("effect", item.definition.treats)
  if #treats > 0 then
    table.insert(notes, game.text("cures {effects}", { effects = treats }))
  end
  for _, group in ipairs(effects.distinct(effects.known(item:effects()))) do
    local effect = group.effect
    table.insert(
      notes,
      game.join({ effects.label(effect), effects.time_left(effect), effects.suppression(effect) }, ", ")
    )
  end
  local values = { item = inventory.label(item), notes = game.join(notes, "; ") }
  return game.text(#notes > 0 and "{item} ({notes})" or "{item}", values)
end

--- An argument's `choices`: the player's items that pass a test. For a GM
--- without a character, those of everyone here.
---@param test fun(item: ItemInstance): boolean
---@return fun(ctx: Context): any[]
function inventory.choices(test)
  return function(ctx)
    local owners = ctx.character and { ctx.character }
      or ctx.is_gm and ctx.place:characters({ limit = MOST_OWNERS })
      or {}
    local choices = {}
    for _, owner in ipairs(owners) do
      for _, item in ipairs(owner:items()) do
        if test(item) then
          local template = ctx.character and "{item}" or "{owner}'s {item}"
          local label = game.text(template, { owner = owner, item = inventory.label(item) })
          table.insert(choices, { label = label, value = item })
        end
      end
    end
    return choices
  end
end

return inventory
