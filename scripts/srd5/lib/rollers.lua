-- Who rolls for /save and /check.
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")

local rollers = {}

---@type Argument
rollers.NAMES = {
  name = "names",
  type = "characters",
  optional = true,
  description = "By default your character, or for a GM whoever has the turn",
}

---@type Argument
rollers.DC = { name = "dc", type = "integer", keyword = "dc", optional = true, min = 0, max = 99 }

--- Rolls for each in turn, and answers in one message. Players roll only for their own characters.
---@param ctx Context
---@param named Character[]?
---@param roll fun(character: Character): ReportLine|Text
function rollers.each(ctx, named, roll)
  local lines = {}
  for _, character in ipairs(named or { permissions.actor(ctx) }) do
    permissions.check_owns(ctx, character)
    local line = character.alive and roll(character)
    table.insert(lines, line or game.text("{name} is dead.", { name = character }))
  end
  report.send(lines, ctx)
end

return rollers
