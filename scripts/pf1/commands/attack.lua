local blows = require("pf1.lib.blows")
local permissions = require("tracker.lib.permissions")

local STATS = { melee = "melee", ranged = "ranged", ranged_touch = "ranged", maneuver = "cmb" }

--- The attacker's own weapon of that name, since two characters may each have a Longsword.
---@param attacker Character
---@param named ItemInstance
---@return ItemInstance?
local function own_weapon(attacker, named)
  local namesake
  for _, weapon in ipairs(attacker:items("weapon")) do
    if weapon == named then
      return weapon
    end
    namesake = namesake or (weapon.name == named.name and weapon or nil)
  end
  if namesake == nil then
    game.refuse("{attacker} has no weapon called {weapon}.", { attacker = attacker, weapon = named })
  end
  return namesake
end

--- The equipped weapon if it suits the kind of attack, or else the first that does.
---@param attacker Character
---@param kind string?
---@return ItemInstance?
local function usual_weapon(attacker, kind)
  local is_touch, chosen = kind == "touch" or kind == "ranged_touch", nil
  for _, weapon in ipairs(kind ~= "maneuver" and attacker:items("weapon") or {}) do
    local suits = kind == nil
      or (weapon.ranged == (STATS[kind] == "ranged") and (weapon.touch or not is_touch))
    if suits and (chosen == nil or weapon.equipped) then
      chosen = weapon
    end
  end
  return chosen
end

---@param attack Attack
local function check_weapon(attack)
  local attacker, weapon = attack.attacker, attack.weapon
  if weapon == nil then
    return
  end
  local name = game.fold(weapon.name)
  local works_prone = name:find("crossbow", 1, true) or name:find("shuriken", 1, true) or weapon.touch
  if attack.stat == "ranged" and attacker:has("prone") and not works_prone then
    game.refuse("{attacker} is prone, and can shoot only a crossbow or shuriken.", { attacker = attacker })
  elseif weapon.two_handed and attacker:has("grappled") then
    game.refuse("{attacker} is grappled, and cannot use two hands.", { attacker = attacker })
  end
end

---@type Command
return {
  description = "Roll an attack against the right defense, and its damage",
  world = "tables",
  tags = permissions.ACTING,
  despite = "all",
  args = {
    {
      name = "attacker",
      type = "character",
      optional = true,
      description = "By default your character, or for a GM whoever has the turn",
    },
    { name = "target", type = "character" },
    {
      name = "kind",
      type = "choice",
      optional = true,
      choices = { "melee", "ranged", "touch", "ranged_touch", "maneuver", "coup" },
    },
    { name = "weapon", type = "item", keyword = "with", optional = true, held_by = "attacker" },
  },
  run = function(ctx, args)
    local attacker, target, kind = permissions.actor(ctx, args.attacker), args.target, args.kind
    -- The pinned may still try a maneuver to escape.
    permissions.check_able(attacker, kind == "maneuver" and attacker:has("pinned") and "action" or "attack")
    if not target.alive then
      game.refuse("{target} is dead already.", args)
    elseif kind == "coup" and not target:has("helpless") then
      game.refuse("A coup de grace needs a helpless target, and {target} is not.", args)
    end
    local weapon = args.weapon and own_weapon(attacker, args.weapon) or usual_weapon(attacker, kind)
    ---@type Attack
    local attack = {
      attacker = attacker,
      target = target,
      weapon = weapon,
      stat = STATS[kind] or (weapon and weapon.ranged and "ranged" or "melee"),
      touch = kind == "touch"
        or kind == "ranged_touch"
        or (kind ~= "maneuver" and weapon ~= nil and weapon.touch),
    }
    check_weapon(attack)
    if kind == "coup" then
      blows.coup_de_grace(ctx, attack)
    else
      blows.strike(ctx, attack)
    end
    if attacker:cure("ends_on_attack") > 0 then
      ctx:reply("{attacker} can be seen again.", { attacker = attacker })
    end
    if attacker:has("disabled") then
      ctx:reply("The strain costs {attacker} 1 HP.", { attacker = attacker })
      attacker:damage(1)
    end
  end,
}
