local buttons = require("wasteland.lib.buttons")
local goals = require("wasteland.lib.goals")
local loot = require("wasteland.lib.loot")
local places = require("wasteland.lib.places")
local screens = require("wasteland.lib.screens")

---@class Offer
---@field item Definition
---@field price integer

---@param place PlaceInstance
---@return Offer[]
local function offers_in(place)
  local offers = {}
  for _, trader in ipairs(places.things(place, "sells")) do
    for _, entry in ipairs(trader.sells) do
      for _, item in ipairs(loot.candidates(entry)) do
        table.insert(offers, { item = item, price = entry.price })
      end
    end
  end
  return offers
end

---@param character Character
---@return integer
local function scrap_of(character)
  local total = 0
  for _, stack in ipairs(character:items("scrap")) do
    total = total + stack.count
  end
  return total
end

---@param offers Offer[]
---@param item Definition
---@return integer?
local function price_of(offers, item)
  for _, offer in ipairs(offers) do
    if offer.item == item then
      return offer.price
    end
  end
end

---@param ctx Context
---@param item Definition
---@param price integer?
local function buy(ctx, item, price)
  local character, values = ctx.character, { item = item, price = price }
  if price == nil then
    screens.refuse(character, "Nobody here sells {item}.", values)
  elseif scrap_of(character) < price then
    screens.refuse(character, "{item} costs {price} scrap. Mine, search or fight for more.", values)
  end
  for _ = 1, price do
    character:items("scrap")[1]:spend()
  end
  character:give(item)
  ctx:reply("You get {item} for {price} scrap.", values)
  goals.reach(character, "trade")
end

---@type Command
return {
  description = "Swap scrap for supplies, or see what is on offer",
  section = "Things",
  who = "characters",
  args = { { name = "item", type = "item_type", optional = true } },
  run = function(ctx, args)
    local offers = offers_in(ctx.place)
    if #offers == 0 then
      screens.refuse(ctx.character, "Nobody trades here.")
    elseif args.item then
      buy(ctx, args.item, price_of(offers, args.item))
    end
    local list = {}
    for _, offer in ipairs(offers) do
      local label =
        game.text("{item}: {price} 🔩", { item = game.term(offer.item.label), price = offer.price })
      table.insert(list, { label = label, command = "trade", args = { item = offer.item } })
    end
    table.insert(list, buttons.LOOK)
    ctx:reply(
      "🔩 You have {scrap} scrap to trade.",
      { scrap = scrap_of(ctx.character) },
      { buttons = list }
    )
  end,
}
