-- Behaviour for the rows of data/spells.csv, which take one through `like`.
local abilities = require("srd5.lib.abilities")
local report = require("tracker.lib.report")
local threats = require("tracker.lib.threats")

local DECIDING_COUNT = 3
local DECOY_AC, DECOY_DRAWS_FROM = 10, { 11, 8, 6 }

local CONFUSION = {
  { from = 1, deed = "🌀 {name} is confused ({face}), and wanders off in a random direction." },
  { from = 2, deed = "🌀 {name} is confused ({face}), and does nothing." },
  { from = 7, deed = "🌀 {name} is confused ({face}), and strikes a random creature within reach." },
  { from = 9, deed = "🌀 {name} is confused ({face}), but acts normally." },
}

--- Temporary HP do not add up, so these replace only fewer. They go when the spell does.
---@param effect EffectInstance
---@param target Character
local function invigorate(effect, target)
  local amount = tonumber(effect.amount) or 0
  if amount > target:stat("temp_hp") then
    target:remove("temporary_hp")
    target:apply("temporary_hp", { fields = { amount = amount }, source = effect.source, parent = effect })
  end
end

--- Rolls the spell's save, unless it came without a DC.
---@param effect EffectInstance
---@param lines Lines
---@return boolean?
local function save_again(effect, lines)
  if effect.dc > 0 then
    return threats.save_again(
      effect,
      { stat = effect.save, dc = effect.dc, edge = effect.fields.edge },
      lines
    )
  end
end

---@param effect EffectInstance
---@param lines Lines
local function finish(effect, lines)
  table.insert(lines, report.ended(effect))
  report.send(lines)
  effect:remove()
end

--- Three passes end it. Three failures end the saves, and bring what it `worsens` to.
---@param effect EffectInstance
---@param target Character
local function tally(effect, target)
  local lines = {}
  if effect.failed >= DECIDING_COUNT or effect.dc == 0 then
    return
  end
  local count = save_again(effect, lines) and "passed" or "failed"
  effect[count] = effect[count] + 1
  if effect.passed >= DECIDING_COUNT then
    return finish(effect, lines)
  end
  local values = { effect = effect, name = target, passed = effect.passed, failed = effect.failed }
  table.insert(lines, game.text("{name}'s saves against {effect}: {passed} passed, {failed} failed.", values))
  report.send(lines)
  if effect.failed >= DECIDING_COUNT and effect.worsens ~= "" then
    target:apply(effect.worsens, { source = effect.source, parent = effect })
  end
end

---@param effect EffectInstance
---@param target Character
---@param aim Strike
local function draw_attack(effect, target, _, aim)
  local from = DECOY_DRAWS_FROM[math.clamp(math.floor(effect.images), 1, #DECOY_DRAWS_FROM)]
  if not aim.attacker:has("blinded") and game.roll("d20") >= from then
    aim.decoy = { effect = effect, ac = DECOY_AC + abilities.modifier(target:stat("dex")) }
  end
end

---@type Effect[]
local models = {
  {
    id = "vital_spell",
    name = "Vital spell",
    fields = { amount = 0, each_turn = false },
    on_apply = function(effect, target)
      if not effect.each_turn then
        invigorate(effect, target)
      end
    end,
    on_turn_start = function(effect, target)
      if effect.each_turn then
        invigorate(effect, target)
      end
    end,
  },
  {
    id = "hardy_spell",
    name = "Hardy spell",
    fields = { amount = 0 },
    -- Only by as much as max HP have grown, since a second casting adds nothing to the first.
    on_apply = function(effect, target)
      local earlier = 0
      for _, other in ipairs(target:effects(effect.definition)) do
        earlier = other ~= effect and math.max(earlier, other.amount) or earlier
      end
      target.hp = target.hp + math.max(effect.amount - earlier, 0)
    end,
    on_remove = function(_, target)
      if target.alive then
        target.hp = math.min(target.hp, target:stat("max_hp"))
      end
    end,
  },
  {
    id = "restive_spell",
    name = "Restive spell",
    fields = { save = "wis", dc = 0, edge = "" },
    after_damage = function(effect, target, hit)
      local lines = {}
      if hit.amount + (hit.absorbed or 0) > 0 and target.hp > 0 and save_again(effect, lines) then
        return finish(effect, lines)
      end
      report.send(lines)
    end,
  },
  {
    id = "threefold_spell",
    name = "Threefold spell",
    fields = { save = "con", dc = 0, passed = 0, failed = 0, worsens = "" },
    on_turn_end = tally,
  },
  {
    id = "marking_spell",
    name = "Marking spell",
    fields = { dice = "" },
    events = {
      ["tracker:hit"] = function(effect, _, _, attacker, dice)
        dice[#dice + 1] = attacker == effect.source and effect.dice ~= "" and effect.dice or nil
      end,
    },
  },
  {
    id = "decoy_spell",
    name = "Decoy spell",
    fields = { images = 3 },
    events = { ["srd5:aimed"] = draw_attack },
  },
  {
    id = "confusing_spell",
    name = "Confusing spell",
    on_turn_start = function(_, target)
      local face, deed = game.roll("d10"), nil
      for _, entry in ipairs(CONFUSION) do
        deed = face >= entry.from and entry.deed or deed
      end
      target:tell(deed, { name = target, face = face })
    end,
  },
  {
    id = "hasting_spell",
    name = "Hasting spell",
    on_remove = function(_, target)
      if target.alive and not target:has("haste") and target:apply("reeling") then
        target:tell("{name} reels as the haste ends.", { name = target })
      end
    end,
  },
  {
    id = "saving_spell",
    name = "Saving spell",
    -- After temporary HP.
    priority = -1,
    on_damage = function(effect, target, hit)
      if target.hp > 0 and hit.amount >= target.hp then
        hit.amount = target.hp - 1
        finish(effect, {})
      end
    end,
  },
  {
    id = "withering_spell",
    name = "Withering spell",
    on_heal = function(_, _, hit)
      hit.amount = 0
    end,
  },
  {
    id = "weakening_spell",
    name = "Weakening spell",
    on_deal = function(_, _, _, hit)
      hit.amount = hit.is_melee and math.floor(hit.amount / 2) or hit.amount
    end,
  },
}

for _, model in ipairs(models) do
  model.hidden, model.bearers = true, "character"
end

return models
