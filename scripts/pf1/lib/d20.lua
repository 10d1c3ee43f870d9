local d20 = {}

---@class D20Roll
---@field face integer
---@field bonus string With its sign.
---@field total number
---@field passed boolean

--- A natural 20 always passes and a natural 1 always fails, as for attacks and saves.
---@param bonus number
---@param target number
---@return D20Roll
function d20.roll(bonus, target)
  local face = game.roll("d20")
  return {
    face = face,
    bonus = string.format("%+d", bonus),
    total = face + bonus,
    passed = face == 20 or (face > 1 and face + bonus >= target),
  }
end

return d20
