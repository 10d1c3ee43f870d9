local blows = require("wasteland.lib.blows")
local buttons = require("wasteland.lib.buttons")
local duels = require("wasteland.lib.duels")
local fights = require("wasteland.lib.fights")
local places = require("wasteland.lib.places")
local screens = require("wasteland.lib.screens")
local wildlife = require("wasteland.lib.wildlife")

local STAMINA = 1
local STAMINA_AGAINST_PLAYER = 3

--- Leaves out the creatures that cannot be meant, so that "raider" is the raider in front of you.
---@param ctx Context
---@return Character[]
local function targets(ctx)
  local found, opponent, wanted = {}, fights.opponent(ctx.character), ctx.named
  wanted[#wanted + 1] = opponent
  for _, other in ipairs(places.nearby(ctx.character, wanted)) do
    if other == opponent or not wildlife.is_creature(other) or not (opponent or other.encounter) then
      table.insert(found, other)
    end
  end
  return found
end

--- Whom a bare /attack means. Never a player: that takes a name.
---@param attacker Character
---@return Character
local function obvious_target(attacker)
  local target = fights.opponent(attacker) or wildlife.at_large(attacker.place)[1]
  if target == nil then
    game.refuse(
      "There is no creature here to attack. To attack a player, name them.",
      {},
      { buttons = buttons.for_place(attacker) }
    )
  end
  return target
end

---@param attacker Character
---@param target Character
local function check_target(attacker, target)
  local is_down = target:has_tag("downed")
  if target == fights.opponent(attacker) or is_down and not target.player then
    return
  elseif target.player then
    local obstacle = not is_down and duels.protection(target) or duels.wait(attacker, target)
    if obstacle then
      screens.refuse(attacker, "{obstacle}", { obstacle = obstacle })
    end
  elseif not wildlife.is_creature(target) then
    screens.refuse(attacker, "{name} is no enemy of yours.", { name = target })
  end
end

---@param attacker Character
---@param victim Character
local function attack_player(attacker, victim)
  if not victim:has_tag("downed") then
    attacker:pay("stamina", STAMINA_AGAINST_PLAYER)
  end
  duels.note_blow(attacker, victim)
  blows.strike(attacker, victim)
end

---@param attacker Character
---@param creature Character
local function attack_creature(attacker, creature)
  if attacker.encounter == nil then
    fights.begin(attacker, creature)
  end
  -- The tick that opens a fight can also end it.
  if attacker.encounter then
    local is_tired = attacker:gain("stamina", -STAMINA) == 0
    if is_tired then
      attacker:tell("😮‍💨 With no stamina left, you strike at half strength.")
    end
    blows.strike(attacker, creature, is_tired and 0.5 or 1)
  end
end

---@type Command
return {
  description = "Strike a creature, or another player outside safe places",
  section = "Fighting",
  who = "characters",
  despite = { "fighting" },
  args = { { name = "target", type = "choice", choices = targets, optional = true } },
  run = function(ctx, args)
    local attacker = ctx.character
    local target = args.target or obvious_target(attacker)
    check_target(attacker, target)
    if target.player then
      attack_player(attacker, target)
    else
      attack_creature(attacker, target)
    end
    fights.end_turn(attacker)
    screens.show(attacker)
  end,
}
