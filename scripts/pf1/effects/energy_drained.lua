local HP_PER_LEVEL = 5

---@param effect EffectInstance
---@return integer
local function levels(effect)
  return math.max(math.floor(effect.levels), 0)
end

---@param amount number
---@return Amount
local function per_level(amount)
  return function(effect)
    return amount * levels(effect)
  end
end

---@type Effect
return {
  name = "Energy drained",
  icon = "🧛",
  description = "For each level: -1 on attacks, saves, checks and CMD, and 5 HP fewer.",
  tags = { "condition", "energy_drain" },
  stacking = "independent",
  fields = { levels = 1 },
  modifiers = {
    { stat = "attack", add = per_level(-1) },
    { stat = "saves", add = per_level(-1) },
    { stat = "checks", add = per_level(-1) },
    { stat = "cmd", add = per_level(-1) },
    { stat = "max_hp", add = per_level(-HP_PER_LEVEL) },
  },
  on_apply = function(effect, target)
    local lost, hit_dice = 0, target:stat("hit_dice")
    for _, drain in ipairs(target:effects("energy_drained")) do
      lost = lost + levels(drain)
    end
    if hit_dice > 0 and lost >= hit_dice then
      target:kill()
    else
      -- Not damage: temporary HP do not soak it up.
      target.hp = target.hp - HP_PER_LEVEL * levels(effect)
    end
  end,
}
