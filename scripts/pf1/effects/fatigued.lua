--- Exhaustion takes the place of this penalty.
---@param _ EffectInstance
---@param target Character
---@return number?
local function penalty(_, target)
  return not target:has("exhausted") and -2 or nil
end

---@type Effect
return {
  name = "Fatigued",
  icon = "🥱",
  description = "-2 Str and Dex, and no running or charging. Fatigued again, it is exhausted.",
  tags = { "condition", "tired", "fatigue" },
  stacking = "strongest",
  implies = {
    {
      effect = "exhausted",
      when = function(_, target)
        return target:stacks("fatigued") > 1
      end,
    },
  },
  modifiers = {
    { stat = "str", add = penalty },
    { stat = "dex", add = penalty },
  },
}
