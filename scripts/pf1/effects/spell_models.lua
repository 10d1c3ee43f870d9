-- Behaviour for the rows of data/spells.csv, which take one through `like`.
local report = require("tracker.lib.report")
local temporary = require("tracker.lib.temporary_hp")

local NEAR_MISS = 5
local SPRAY_KNOCKS_OUT, SPRAY_BLINDS = 2, 4
local HP_PER_LEVEL = 5

--- A hit may fall on an image, and a near miss always does.
---@param effect EffectInstance
---@param target Character
---@param aim Aim
local function draw_attack(effect, target, _, aim)
  if aim.attacker:has("blinded") or target:has("invisible") or aim.short_by > NEAR_MISS then
    return
  elseif aim.hits and game.roll(string.format("d%d", effect.images + 1)) == 1 then
    return
  end
  effect.images, aim.hits = effect.images - 1, false
  local values = { name = target, left = effect.images }
  table.insert(aim.lines, game.text("It destroys one of {name}'s images ({left} left).", values))
  if effect.images <= 0 then
    effect:remove()
  end
end

--- The fewer its Hit Dice, the more stages come before the one round of being stunned.
---@param effect EffectInstance
---@param target Character
local function spray(effect, target)
  local hit_dice, rounds = target:stat("hit_dice"), 0
  ---@param condition string
  ---@param dice string
  local function stage(condition, dice)
    rounds = rounds + game.roll(dice)
    local duration = string.format("%d rounds", rounds)
    target:apply(condition, { duration = duration, source = effect.source, parent = effect })
  end
  if hit_dice <= SPRAY_KNOCKS_OUT and target:stat("nonliving") == 0 then
    stage("unconscious", "2d4")
  end
  if hit_dice <= SPRAY_BLINDS then
    stage("blinded", "1d4")
    effect:prolong(string.format("%d rounds", rounds))
  end
end

---@type Effect[]
return {
  {
    id = "vital_spell",
    name = "Vital spell",
    hidden = true,
    fields = { amount = 1 },
    on_damage = temporary.absorb,
  },
  {
    id = "shape_spell",
    name = "Shape spell",
    hidden = true,
    bearers = "character",
    -- One shape at a time.
    on_apply = function(effect, target)
      for _, other in ipairs(target:effects("polymorph")) do
        if other ~= effect then
          other:remove()
        end
      end
    end,
  },
  {
    id = "decoy_spell",
    name = "Decoy spell",
    hidden = true,
    bearers = "character",
    fields = { images = 1 },
    events = { ["pf1:aimed"] = draw_attack },
  },
  { id = "spray_spell", name = "Spray spell", hidden = true, bearers = "character", on_apply = spray },
  {
    id = "draining_spell",
    name = "Draining spell",
    hidden = true,
    bearers = "character",
    fields = { levels = 1 },
    on_apply = function(effect, target)
      target:apply("energy_drained", { parent = effect, fields = { levels = effect.levels } })
    end,
    -- The HP that went with the levels come back with them.
    on_remove = function(effect, target)
      if target.alive and #effect:children() > 0 then
        effect:children()[1]:remove()
        target.hp = math.min(target.hp + HP_PER_LEVEL * effect.levels, target:stat("max_hp"))
      end
    end,
  },
  {
    id = "cursing_spell",
    name = "Cursing spell",
    hidden = true,
    bearers = "character",
    fields = { form = "" },
    on_turn_start = function(effect, target)
      if effect.form == "inaction" and game.roll("d%") <= 50 then
        report.send({
          game.text("{effect} keeps {name} from acting this turn.", { effect = effect, name = target }),
        })
        target:apply("dazed", { parent = effect })
      end
    end,
    on_turn_end = function(effect)
      for _, brought in ipairs(effect:children()) do
        brought:remove()
      end
    end,
  },
}
