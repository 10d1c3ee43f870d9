local tally = {}

--- Counts one more in the lab's own data, whichever pack calls it.
---@param data_owner Character|Game
---@return integer
function tally.raise(data_owner)
  data_owner.data.tally = (data_owner.data.tally or 0) + 1
  return data_owner.data.tally
end

return tally
