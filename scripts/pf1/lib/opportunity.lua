-- The attacks of opportunity that a character has used since its turn started.
local opportunity = {}

---@param character Character
---@return integer
function opportunity.spent(character)
  return character.data.opportunities_spent or 0
end

---@param character Character
function opportunity.spend(character)
  character.data.opportunities_spent = opportunity.spent(character) + 1
end

---@param character Character
function opportunity.refresh(character)
  if opportunity.spent(character) > 0 then
    character.data.opportunities_spent = nil
  end
end

return opportunity
