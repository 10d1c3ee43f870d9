-- A creature that regenerates dies only if it starts a turn at 0 HP and does not heal.
local recovery = require("tracker.lib.recovery")

---@type Rule
return {
  -- After the tracker has healed it.
  priority = -20,
  on_turn_start = function(_, member)
    if member.hp <= 0 and member.player == nil and recovery.regenerates(member) then
      member:kill()
    end
  end,
}
