-- Behaviour that spells of both games have. A row takes one through `like`, and sets its fields.
local damage = require("tracker.lib.damage")
local effects = require("core.lib.effects")
local report = require("tracker.lib.report")
local threats = require("tracker.lib.threats")
local wounds = require("tracker.lib.wounds")

--- Each tick deals `dice`, and `brings` an effect for that turn. A save `halves` it, `negates` it, or `ends` the spell.
---@param effect EffectInstance
---@param target Character
local function linger(effect, target)
  local lines, mark =
    { game.text("{effect} is at work on {name}.", { effect = effect, name = target }) }, game.mark()
  local save = { stat = effect.save, dc = effect.dc, half = effect.passing == "halves" }
  local passed = effect.save ~= "" and effect.dc > 0 and threats.save_again(effect, save, lines)
  local share = threats.share(target, save, passed and "saved" or "failed")
  local brought = not passed and effect.brings ~= "" and target:apply(effect.brings, { parent = effect })
  lines[#lines + 1] = brought
      and game.text("{name} gains {effect}.", { name = target, effect = effects.label(brought) })
    or nil
  if passed and effect.passing == "ends" then
    table.insert(lines, report.ended(effect))
    effect:remove()
  elseif share > 0 and effect.dice ~= "" then
    wounds.deal(target, damage.roll(effect.dice), { is_spell = true }, lines, share)
  end
  report.send(lines, nil, mark)
end

--- Its caster takes a `part` of what its bearer is about to, and the bearer is spared that if it is `shared`.
---@param effect EffectInstance
---@param target Character
---@param hit Hit
local function pass_on(effect, target, hit)
  local caster, amount = effect.source, math.floor(hit.amount * effect.part)
  if caster == nil or caster == target or amount == 0 then
    return
  elseif effect.shared then
    wounds.explain(hit, effect, -amount)
    hit.amount = hit.amount - amount
  end
  local lines = {}
  wounds.deal(caster, damage.roll(amount), {}, lines)
  report.send(lines)
  if effect.exists and effect.ends_at_zero and caster.exists and caster.hp <= 0 then
    effect:remove()
  end
end

---@type Effect[]
return {
  {
    id = "lingering_spell",
    name = "Lingering spell",
    hidden = true,
    bearers = "character",
    fields = { dice = "", brings = "", save = "", dc = 0, passing = "halves", at_end = false },
    on_tick = function(effect, target)
      -- Outside a fight no turn ends.
      if not (effect.at_end and target.encounter) then
        linger(effect, target)
      end
    end,
    on_turn_end = function(effect, target)
      for _, brought in ipairs(effect:children()) do
        brought:remove()
      end
      if effect.at_end then
        linger(effect, target)
      end
    end,
  },
  {
    -- lib/wounds.lua takes what its defences stop from its `capacity`.
    id = "wearing_ward",
    name = "Wearing ward",
    hidden = true,
    bearers = "character",
    fields = { capacity = 10 },
    after_damage = function(effect)
      if effect.capacity <= 0 then
        report.send({ report.ended(effect) })
        effect:remove()
      end
    end,
  },
  {
    id = "burning_ward",
    name = "Burning ward",
    hidden = true,
    bearers = "character",
    fields = { dice = "1d6[fire]" },
    after_damage = function(effect, _, hit)
      local attacker = hit.is_melee and hit.source
      if attacker and attacker.alive then
        local lines = { game.text("{effect} strikes back at {name}.", { effect = effect, name = attacker }) }
        wounds.deal(attacker, damage.roll(effect.dice), { is_spell = true }, lines)
        report.send(lines)
      end
    end,
  },
  {
    id = "life_bond",
    name = "Life bond",
    hidden = true,
    bearers = "character",
    ends_on = "source_dies",
    -- Ahead of temporary HP.
    priority = 1,
    fields = { part = 1, shared = false, ends_at_zero = false },
    on_damage = {
      run = function(effect, target, hit)
        -- Two who are bound to each other would pass one hit to and fro.
        if not (hit.effect and hit.effect.fields.part) then
          pass_on(effect, target, hit)
        end
      end,
    },
  },
}
