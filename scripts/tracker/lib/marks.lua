-- What the tracker notes on an effect, whichever pack that is from. It is kept on the bearer.
local marks = {}

---@class Marks
---@field save? CalledSave Ends it, at the end of each of the bearer's turns.
---@field level? number It is a spell of this level.

--- By the id of each effect. The world has no `data`, and no turn in which to save.
---@param bearer any
---@return table<string, Marks>
local function kept_on(bearer)
  return bearer.kind ~= "world" and bearer.data.marks or {}
end

---@param effect EffectInstance
---@return Marks
function marks.of(effect)
  return not effect.implied and kept_on(effect.bearer)[tostring(effect.id)] or {}
end

---@param effect EffectInstance
---@param noted Marks An empty one forgets the effect.
function marks.set(effect, noted)
  local bearer, key = effect.bearer, tostring(effect.id)
  local kept = kept_on(bearer)
  if bearer.kind ~= "world" and (next(noted) or kept[key]) then
    kept = table.clone(kept)
    kept[key] = next(noted) and noted or nil
    bearer.data.marks = next(kept) and kept or nil
  end
end

return marks
