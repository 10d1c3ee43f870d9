local boosts = require("tracker.lib.boosts")

local d20 = {}

---@class D20Roll
---@field face integer
---@field bonus string With its sign, and any dice that were added.
---@field total number
---@field passed boolean

--- A natural 20 always passes and a natural 1 always fails, as for attacks and saves.
---@param bonus number
---@param target number
---@param dice? string[] Rolled after the d20, and added.
---@return D20Roll
function d20.roll(bonus, target, dice)
  local face = game.roll("d20")
  local added, shown = boosts.roll(bonus, dice)
  return {
    face = face,
    bonus = shown,
    total = face + added,
    passed = face == 20 or (face > 1 and face + added >= target),
  }
end

return d20
