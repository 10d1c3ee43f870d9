local charms = {}

---@param character Character
---@param charmer Character
---@param found Edges Those of the roll, which may ignore the charm.
---@return boolean
---@return EffectInstance? charm
function charms.holds(character, charmer, found)
  for _, effect in ipairs(character:effects("charmed")) do
    local counts = not effect.dormant and effect.name ~= found.ignored
    if counts and effect.source == charmer and character ~= charmer then
      return true, effect
    end
  end
  return false
end

return charms
