local fights = {}

---@param ctx Context
---@return Encounter
function fights.here(ctx)
  return ctx.place:encounters()[1] or game.refuse("There is no fight.")
end

return fights
