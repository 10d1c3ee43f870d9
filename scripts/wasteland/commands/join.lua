local fights = require("wasteland.lib.fights")
local places = require("wasteland.lib.places")
local screens = require("wasteland.lib.screens")

---@param ctx Context
---@return Character[]
local function fighters(ctx)
  local found = {}
  for _, other in ipairs(places.nearby(ctx.character, ctx.named)) do
    found[#found + 1] = other.player and fights.opponent(other) and other or nil
  end
  return found
end

---@type Command
return {
  description = "Join another survivor's fight",
  who = "characters",
  section = "Fighting",
  gives_way = true,
  args = { { name = "name", type = "character", choices = fighters, optional = true } },
  run = function(ctx, args)
    local helper, friend = ctx.character, args.name or fighters(ctx)[1]
    if friend == nil then
      screens.refuse(helper, "Nobody here is in a fight.")
    end
    local values = { helper = helper, name = friend, foe = friend.player and fights.opponent(friend) }
    if not values.foe or friend.place ~= helper.place then
      screens.refuse(helper, "{name} is in no fight here.", values)
    elseif not fights.has_room(friend.encounter) then
      screens.refuse(helper, "There is no room for more around {foe}.", values)
    end
    for _, ally in ipairs(fights.survivors(friend.encounter)) do
      ally:tell("🤝 **{helper}** joins your fight.", values)
    end
    ctx:reply("🤝 You join {name} against {foe}.", values)
    fights.join(helper, friend.encounter)
    screens.show(helper)
  end,
}
