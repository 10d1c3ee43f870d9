local fights = require("wasteland.lib.fights")
local screens = require("wasteland.lib.screens")
local wildlife = require("wasteland.lib.wildlife")

---@type Command
return {
  description = "Set a creature on a player, even in a safe place",
  who = "admin",
  despite = "all",
  args = {
    { name = "name", type = "character" },
    { name = "creature", type = "creature" },
  },
  run = function(ctx, args)
    local victim = args.name
    if victim.player == nil then
      game.refuse("{name} is not a player's character.", args)
    elseif not screens.is_standing(victim) then
      game.refuse("{name} is in no state to fight.", args)
    elseif victim.encounter then
      game.refuse("{name} is in a fight already.", args)
    end
    ctx:reply("You set {creature} on {name}.", args)
    victim:tell("❗ **{creature}** ambushes you!", args)
    fights.begin(victim, wildlife.summon(victim.place, args.creature))
    screens.show(victim)
  end,
}
