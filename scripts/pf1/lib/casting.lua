-- Pathfinder's part in /cast.
local abilities = require("pf1.lib.abilities")
local blows = require("pf1.lib.blows")
local listed_spells = require("pf1.lib.listed_spells")
local magic = require("pf1.lib.magic")
local report = require("tracker.lib.report")

local BASE_DC, DISTRACTED_DC, DEAF_FAILURE = 10, 15, 20

--- The pack knows no classes' abilities, so the best of the three stands for the one that casts.
---@param cast Cast
---@param given integer?
---@return CasterFigures
local function figures(cast, given)
  local caster, listed, mod, usual_mod = cast.caster, cast.listed, -math.huge, -math.huge
  for _, ability in ipairs({ "int", "wis", "cha" }) do
    mod = math.max(mod, abilities.modifier(caster, ability))
    usual_mod = math.max(usual_mod, abilities.modifier_of(caster:base(ability)))
  end
  local level, own_dc = given or magic.level(caster) - (listed and listed.lag or 0), caster:stat("casting_dc")
  -- Effects on the ability move a printed DC too.
  local printed_dc = listed and listed.dc and listed.dc + mod - usual_mod
  level = level > 0 and level or cast.casting.usual_level
  return {
    level = level,
    strength = level,
    mod = mod,
    dc = own_dc > 0 and own_dc + cast.grade or printed_dc or BASE_DC + mod + cast.grade,
  }
end

--- The DC of each concentration check that the casting calls for.
---@param cast Cast
---@return integer[]
local function distractions(cast)
  local caster, found = cast.caster, {}
  local hold = caster:effects("hold")[1]
  if hold and not hold.dormant then
    local grappler = hold.source ~= caster and hold.source
    table.insert(found, BASE_DC + (grappler and grappler:stat("cmb") or 0) + cast.grade)
  end
  found[#found + 1] = caster:has("entangled") and DISTRACTED_DC + cast.grade or nil
  found[#found + 1] = cast.args.defensively and DISTRACTED_DC + 2 * cast.grade or nil
  return found
end

---@param cast Cast
---@return boolean
local function falters(cast)
  local values = { name = cast.caster, bonus = cast.figures.level + cast.figures.mod }
  for _, dc in ipairs(distractions(cast)) do
    values.dc, values.face = dc, game.roll("d20")
    values.total = values.face + values.bonus
    values.outcome = game.text(values.total >= dc and "the spell holds" or "the spell is lost")
    local whole = "🎲 {name}, concentration DC {dc}: {face} on the die, **{total}** in all, {outcome}."
    local open = "🎲 {name}, concentration: {face} on the die, {outcome}."
    table.insert(cast.lines, report.line({ cast.caster }, whole, open, values))
    if values.total < dc then
      return true
    end
  end
  local is_garbled = cast.caster:has("deafened") and game.roll("d%") <= DEAF_FAILURE
  cast.lines[#cast.lines + 1] = is_garbled and game.text("{name} is deafened, and garbles the spell.", values)
    or nil
  return is_garbled
end

---@type CastingRules
return {
  figures = figures,
  listed = listed_spells.find,
  falters = falters,
  attack = function(cast, target)
    local attack = { attacker = cast.caster, target = target, stat = cast.casting.attack, touch = true }
    local multiplier = blows.roll_to_hit(attack, cast.lines)
    return multiplier ~= nil, multiplier ~= nil and multiplier > 1
  end,
  settle = function(cast)
    if cast.spell.tags.hostile and cast.caster.exists and cast.caster:cure("ends_on_attack") > 0 then
      table.insert(cast.lines, game.text("{caster} can be seen again.", { caster = cast.caster }))
    end
  end,
}
