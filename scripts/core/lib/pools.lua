-- How pools are shown.
local pools = {}

--- Such as `Mana 12/20`, for each pool in which the bearer has room.
---@param bearer Bearer
---@param among? table<string, any> Only the pools of these ids.
---@return Text[]
function pools.gauges(bearer, among)
  local gauges = {}
  for _, stat in ipairs(game.definitions("stat")) do
    local full = stat.is_pool and (among == nil or among[stat.id]) and bearer:capacity(stat) or 0
    if full > 0 then
      local values = { pool = stat, left = bearer:stat(stat), full = full }
      table.insert(gauges, game.text("{pool} {left}/{full}", values))
    end
  end
  return gauges
end

return pools
