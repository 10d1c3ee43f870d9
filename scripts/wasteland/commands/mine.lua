local goals = require("wasteland.lib.goals")
local loot = require("wasteland.lib.loot")
local places = require("wasteland.lib.places")
local screens = require("wasteland.lib.screens")

local STAMINA = 8
local BARE_HANDED_DAMAGE = 5

---@type Command
return {
  description = "Dig for scrap. Without a pickaxe it costs HP",
  section = "Surviving",
  who = "characters",
  args = { { name = "thing", type = "choice", choices = places.choices, optional = true } },
  run = function(ctx, args)
    local character = ctx.character
    local seam = args.thing and places.thing(ctx.place, args.thing) or places.things(ctx.place, "ore")[1]
    if seam == nil then
      return screens.refuse(character, "There is nothing to mine here.")
    elseif seam.ore == nil then
      return screens.refuse(character, "{name} cannot be mined.", seam)
    end
    character:pay("stamina", STAMINA)
    ctx:reply("⛏️ {seam}: you dig out {finds}.", { seam = seam, finds = loot.roll(seam.ore, character) })
    if #character:items("mining_tool") > 0 then
      goals.reach(character, "mine")
    else
      ctx:reply("Without a tool you tear your hands: -{damage} HP.", { damage = BARE_HANDED_DAMAGE })
      character:damage(BARE_HANDED_DAMAGE, { kind = "mining", cause = "mining by hand" })
    end
    screens.show_briefly(character)
  end,
}
