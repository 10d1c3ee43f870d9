--- Being pinned takes the place of these penalties.
---@param amount number
---@return Amount
local function unless_pinned(amount)
  return function(_, target)
    return not target:has("pinned") and amount or nil
  end
end

---@type Effect
return {
  name = "Grappled",
  icon = "🤼",
  description = "-2 on attacks and maneuvers, -4 Dex, no moving, and nothing that takes two hands.",
  tags = { "condition", "hold" },
  stacking = "strongest",
  modifiers = {
    { stat = "attack", add = unless_pinned(-2) },
    { stat = "dex", add = unless_pinned(-4) },
    { stat = "speed", at_most = 0 },
    { stat = "aoo", at_most = 0 },
  },
}
