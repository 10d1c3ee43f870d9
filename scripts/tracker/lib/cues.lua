-- Reminds a boss's keeper of what it can do outside its turn: between the turns of others, or on a count.
local actions = require("tracker.lib.actions")
local powers = require("tracker.lib.powers")

local cues = {}

---@alias Moment { round: integer, count: number }

--- Whether the order has gone past a count. What happens on one loses ties.
---@param count number
---@param last Moment?
---@param now Moment
---@return boolean
local function is_passed(count, last, now)
  local was_ahead = last ~= nil and last.count >= count
  if last and last.round == now.round then
    return was_ahead and count > now.count
  end
  return was_ahead or count > now.count
end

--- Call it as a turn opens.
---@param encounter Encounter
---@param acting Character
function cues.give(encounter, acting)
  local last, now = encounter.data.last_turn, { round = encounter.round, count = encounter:count(acting) }
  encounter.data.last_turn = { round = now.round, count = now.count, member = acting }
  for _, member in ipairs(encounter:order()) do
    local buttons = {}
    for _, power in ipairs(member.alive and powers.kept:all(member) or {}) do
      local is_time = power.when == "between" and last and last.member ~= member and acting ~= member
        or type(power.when) == "number" and is_passed(power.when, last, now)
      buttons[#buttons + 1] = is_time
          and powers.is_affordable(member, power)
          and actions.power_button(member, power)
        or nil
    end
    if #buttons > 0 and not member:blocked_by("action") then
      member:tell(
        "Before the next turn, **{name}** may act.",
        { name = member },
        { buttons = buttons, gm = member.player == nil }
      )
    end
  end
end

return cues
