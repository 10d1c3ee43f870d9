-- Makes the name of a party, a group or a prepared encounter a target.
local roster = require("tracker.lib.roster")

---@param ctx Context
---@param name string
---@return Character[]
local function members_of(ctx, name)
  if game.is_table() and game.means(name, { "all", "everyone" }) then
    return roster.present(ctx.place:characters())
  end
  for _, key in ipairs({ "party", "group", "encounter" }) do
    local members = roster.called(name, key)
    if #members > 0 then
      return members
    end
  end
  return {}
end

---@type Rule
return {
  on_target = function(ctx, name)
    local members = members_of(ctx, name)
    -- To a player, a party of hidden creatures is no party at all.
    members = ctx.is_gm and members or roster.visible(members)
    return #members > 0 and members or nil
  end,
}
