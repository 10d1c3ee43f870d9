-- Makes the name of a party a target.
local roster = require("tracker.lib.roster")

---@type Rule
return {
  on_target = function(ctx, name)
    local members = roster.party(name)
    -- To a player, a party of hidden creatures is no party at all.
    members = ctx.is_gm and members or roster.visible(members)
    return #members > 0 and members or nil
  end,
}
