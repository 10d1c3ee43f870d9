-- Turns the figures of a stat block into a character whose parts add up to them.
local abilities = require("pf1.lib.abilities")
local attacks = require("pf1.lib.attacks")
local gear = require("pf1.lib.gear")
local roster = require("tracker.lib.roster")
local sheet = require("pf1.lib.sheet")

local importer = {}

local LONGEST_NAME = 32
local BASES = { "str", "dex", "con", "int", "wis", "cha", "bab", "speed", "hit_dice" }

--- The size of a Hit Die goes with how fast base attack grows.
local BASE_ATTACK_PER_DIE = { [6] = 0.5, [8] = 0.75, [10] = 1, [12] = 1 }

--- In the order of matching: "natural armor" is natural, and "mage armor" is armor.
local AC_PARTS = {
  { "natural", "natural" },
  { "armou?r", "armor" },
  { "deflection", "deflection" },
  { "shield of faith", "deflection" },
  { "shield", "shield" },
  { "dodge", "dodge" },
  { "haste", "dodge" },
  { "size", "size" },
  { "^dex", "dex" },
}

---@param label string
---@return string
local function stat_of_part(label)
  for _, known in ipairs(AC_PARTS) do
    if label:find(known[1]) then
      return known[2]
    end
  end
  return "misc_ac"
end

--- Works out the stats that AC is made of, so that losing Dex costs what the block says.
---@param block StatBlock
---@param stats table<string, number>
local function add_ac_parts(block, stats)
  local figures, printed = block.figures, {}
  for _, part in ipairs(block.ac_parts or {}) do
    local stat = stat_of_part(part.label)
    printed[stat] = (printed[stat] or 0) + part.add
  end
  local lost = figures.ac and figures.flatfooted and math.max(figures.ac - figures.flatfooted, 0)
  -- The most that Dex can be giving. Without parts, it is all that flat-footed takes away.
  local dex = block.ac_parts and (printed.dex or 0) or (not stats.uncanny_dodge and lost) or nil
  printed.dex = nil
  for stat, value in pairs(printed) do
    stats[stat] = value
  end
  if dex == nil then
    return
  end
  stats.dex = stats.dex or (10 + 2 * dex)
  local modifier = abilities.modifier_of(stats.dex)
  if dex < modifier then
    stats.max_dex = dex
  end
  local explained = math.max(math.min(dex, modifier), 0) + (stats.dodge or 0)
  if lost and lost > explained then
    stats.dodge = (stats.dodge or 0) + lost - explained
  elseif lost == 0 and explained > 0 then
    stats.uncanny_dodge = 1
  elseif lost and lost < explained then
    table.insert(block.unread, "a flat-footed AC that the parts do not give")
  end
end

--- For a block that does not print it.
---@param block StatBlock
---@return integer
local function base_attack_by_hit_dice(block)
  local sum = 0
  for _, dice in ipairs(block.hit_dice) do
    sum = sum + math.floor(dice.count * (BASE_ATTACK_PER_DIE[dice.sides] or 0))
  end
  return sum
end

--- Makes a weapon that attacks and wounds as printed.
---@param character Character
---@param printed PrintedAttack
---@param usual_bonus number The character's own bonus for this kind of attack.
---@return boolean made
local function add_weapon(character, printed, usual_bonus)
  local dice, extra = printed.damage:match("^%s*(%d+d%d+)([+-]?%d*)")
  local enhancement = tonumber(printed.name:match("^%+(%d)") or "0")
  local name = printed.name:gsub("^%+?%d+%s+", ""):gsub(",", ""):gsub("^%l", string.upper)
  if not dice or not gear.is_dice(dice .. extra) or not name:find("%a") or #name > LONGEST_NAME then
    return false
  end
  for _, other in ipairs(character:items()) do
    -- A thrown weapon is printed on both lines.
    if game.fold(other.name) == game.fold(name) then
      return true
    end
  end
  local weapon = gear.make(character, "weapon", name, {
    dice = dice,
    ranged = printed.ranged,
    touch = printed.touch,
    nonlethal = printed.damage:find("nonlethal", 1, true) ~= nil,
    threat = tonumber(printed.damage:match("/(1%d)%-20") or "20"),
    multiplier = tonumber(printed.damage:match("/x([2-6])") or "2"),
    enhancement = enhancement,
    attack = printed.bonus - usual_bonus - enhancement,
  })
  local attack = { attacker = character, target = character, weapon = weapon, stat = "melee", touch = false }
  weapon:set_base("damage", (tonumber(extra) or 0) - attacks.damage_bonus(attack))
  return true
end

--- Adds to `block.unread` what it cannot use.
---@param ctx Context
---@param name string
---@param block StatBlock
---@return Character
function importer.create(ctx, name, block)
  local figures, stats = block.figures, { nonliving = block.lacks.con and 1 or nil }
  for _, stat in ipairs(BASES) do
    stats[stat] = figures[stat]
  end
  stats.bab = stats.bab or base_attack_by_hit_dice(block)
  for _, feat in ipairs(block.feats) do
    stats[feat] = 1
  end
  add_ac_parts(block, stats)
  local by_id = {}
  for stat, value in pairs(stats) do
    by_id["pf1:" .. stat] = value
  end
  local character = roster.create(ctx, name, { stats = by_id, hp = figures.hp })
  sheet.fit(character, figures)
  for _, printed in ipairs(block.attacks) do
    if not add_weapon(character, printed, figures[printed.ranged and "ranged" or "melee"]) then
      table.insert(block.unread, game.text("the damage of {name}", printed))
    end
  end
  return character
end

return importer
