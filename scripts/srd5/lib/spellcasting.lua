-- 5th edition's part in /cast.
local abilities = require("srd5.lib.abilities")
local attacks = require("srd5.lib.attacks")
local concentration = require("srd5.lib.concentration")
local edges = require("srd5.lib.edges")

local BASE_DC = 8

--- The pack knows no classes, so the best of the three stands for the spellcasting ability.
---@param cast Cast
---@param given integer?
---@return CasterFigures
local function figures(cast, given)
  local caster = cast.caster
  if given and cast.grade > 0 then
    game.refuse(
      "level is a caster's, for a cantrip. To cast {spell} higher, use: slot N",
      { spell = cast.spell }
    )
  end
  local level, own_dc = math.max(caster:stat("hit_dice"), 1), caster:stat("casting_dc")
  local mod = abilities.modifier(math.max(caster:stat("int"), caster:stat("wis"), caster:stat("cha")))
  local proficiency = 1 + math.ceil(level / 4)
  return {
    level = cast.grade > 0 and cast.slot or given or level,
    strength = cast.slot,
    mod = mod,
    dc = own_dc > 0 and own_dc or BASE_DC + proficiency + mod,
  }
end

---@type CastingRules
return {
  figures = figures,

  attack = function(cast, target)
    local caster = cast.caster
    return attacks.roll_to_hit({
      attacker = caster,
      target = target,
      is_near = cast.casting.attack == "melee",
      -- What effects do to attacks counts for a spell's too.
      bonus = cast.figures.dc - BASE_DC + caster:stat("attack") - caster:base("attack"),
      edges = edges.new(),
    }, cast.lines)
  end,

  concentrate = function(cast, duration)
    return concentration.begin(cast.caster, cast.spell.name, duration)
  end,

  sustaining = function(caster, spell)
    local running = concentration.of(caster)
    return running and running.spell == spell.name and running or nil
  end,

  settle = function(cast)
    local running = cast.parent
    if running and running.exists and not cast.spell.tags.standing then
      running.lapses = true
      concentration.check_needed(running)
    end
  end,
}
