-- A rest refills counters, and the ruleset does the rest.
local counters = require("tracker.lib.counters")
local report = require("tracker.lib.report")

local resting = {}

resting.SHORT_HOURS, resting.LONG_HOURS = 1, 8

--- A handler of `tracker:resting` gets the character and this.
---@class Rest
---@field hours integer
---@field is_long boolean
---@field args Values The command's, with those that a ruleset has added.
---@field is_on_clock boolean Whether the table's clock has moved that far too.
---@field lines Lines What there is to say, which a handler adds to.
---@field buttons Button[]
---@field is_wasted? boolean Set by a handler for one who gains nothing from it.

--- A duration in whole hours, of which those that count turns have none.
---@param duration string
---@return integer
function resting.hours(duration)
  local length = game.duration(duration)
  return length.unit == "seconds" and math.floor(length.amount / 3600) or 0
end

---@param ctx Context
---@param characters Character[]
---@param hours integer
---@param args Values
---@param is_on_clock boolean Those to whom it does nothing are then not mentioned.
function resting.take(ctx, characters, hours, args, is_on_clock)
  local lines, buttons, mark = {}, {}, game.mark()
  local resets = { "turn", "fight", "recharge", "short", hours >= resting.LONG_HOURS and "long" or nil }
  for _, character in ipairs(hours >= resting.SHORT_HOURS and characters or {}) do
    local before = #lines
    ---@type Rest
    local rest = {
      hours = hours,
      is_long = hours >= resting.LONG_HOURS,
      args = args,
      is_on_clock = is_on_clock,
      lines = lines,
      buttons = buttons,
    }
    if character.alive then
      game.emit("tracker:resting", character, rest)
    end
    local is_wasted, gauges = rest.is_wasted or not character.alive, {}
    for _, counter in ipairs(is_wasted and {} or counters.refill(character, resets)) do
      table.insert(gauges, counters.gauge(counter))
    end
    if #gauges > 0 then
      table.insert(
        lines,
        report.line({ character }, "{name} has {gauges}.", nil, { name = character, gauges = gauges })
      )
    elseif #lines == before and not is_on_clock then
      local template = is_wasted and "{target} gains nothing from a rest ({health})."
        or "{target} has rested ({health})."
      report.about(character)(lines, template, {})
    end
  end
  report.send(lines, ctx, mark)
  if #buttons > 0 then
    ctx:reply("Anything more before moving on?", {}, { buttons = buttons })
  end
end

return resting
