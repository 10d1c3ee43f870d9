-- Who rolls for /save and /check.
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")

local rolling = {}

---@type Argument
rolling.NAMES = {
  name = "names",
  type = "characters",
  optional = true,
  description = "By default your character, or for a GM whoever has the turn",
}

---@type Argument
rolling.DC = { name = "dc", type = "integer", keyword = "dc", optional = true, min = 0, max = 99 }

--- Rolls for each in turn, and answers in one message. Players roll only for their own characters,
--- unless they call for a save against a DC of theirs.
---@param ctx Context
---@param named Character[]?
---@param roll fun(character: Character): ReportLine|Text
---@param is_called? boolean
function rolling.each(ctx, named, roll, is_called)
  local lines, mark = {}, game.mark()
  for _, character in ipairs(named or { permissions.actor(ctx) }) do
    if is_called and settings.players_act and ctx.character then
      permissions.check_reaches(ctx, ctx.character, { character })
    else
      permissions.check_owns(ctx, character)
    end
    local line = character.alive and roll(character)
    table.insert(lines, line or game.text("{name} is dead.", { name = character }))
  end
  report.send(lines, ctx, mark)
end

--- The stats that have one of these tags.
---@param ... string
---@return Definition[]
function rolling.tagged(...)
  local found = {}
  for _, tag in ipairs({ ... }) do
    for _, stat in ipairs(game.definitions("stat")) do
      found[#found + 1] = stat.tags[tag] and stat or nil
    end
  end
  return found
end

return rolling
