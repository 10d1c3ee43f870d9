-- Tells the table of rolls. The numbers of monsters, and all about the hidden, go to the GM alone.
local effects = require("core.lib.effects")
local health = require("core.lib.health")

local report = {}

-- An area or a full attack takes several lines for each target.
local MOST_LINES = 150

--- The two versions of a line, as `game.secret` takes them.
---@class ReportLine
---@field open Text? For everyone.
---@field secret Text? For the GM.

---@alias Lines (ReportLine|Text)[]

---@param about Character[] Those whose numbers the whole line gives away.
---@param whole string
---@param discreet string? What players are told instead, if anything.
---@param values Values
---@return ReportLine
function report.line(about, whole, discreet, values)
  local is_secret, is_hidden = false, false
  for _, character in ipairs(about) do
    is_secret = is_secret or health.is_secret(character)
    is_hidden = is_hidden or character.hidden
  end
  if not is_secret and not is_hidden then
    return { open = game.text(whole, values) }
  end
  return {
    open = discreet and not is_hidden and game.text(discreet, values) or nil,
    secret = game.text(whole, values),
  }
end

--- A line without secret numbers: for everyone, unless the one it is about is hidden.
---@param about any A character, an item, a place or the world.
---@param template string
---@param values Values
---@return ReportLine
function report.plain(about, template, values)
  local text = game.text(template, values)
  return about.kind == "character" and about.hidden and { secret = text } or { open = text }
end

--- Call it before doing something that might delete the character. What it returns adds the line for
--- what came of that, with the values `target` and `health`, and for a creature the GM's figures.
---@param character Character
---@return fun(lines: Lines, template: string, values: Values)
function report.about(character)
  local name, is_hidden = game.text("{name}", { name = character }), character.hidden
  return function(lines, template, values)
    local exists = character.exists
    values.target = name
    values.health = not exists and game.term("gone")
      or is_hidden and health.numbers(character)
      or health.public(character)
    local text = game.text(template, values)
    table.insert(lines, is_hidden and { secret = text } or { open = text })
    if exists and not is_hidden and health.is_secret(character) and template:find("{health}", 1, true) then
      values.health = health.numbers(character)
      table.insert(lines, { secret = game.text("{target}: {health}", values) })
    end
  end
end

--- The line for an effect that a rule is about to remove.
---@param effect EffectInstance
---@return ReportLine
function report.ended(effect)
  local values = { effect = effects.label(effect), target = effect.bearer }
  return report.plain(effect.bearer, "{effect} on {target} has ended.", values)
end

---@param line ReportLine|Text
---@return Text
function report.text(line)
  if type(line) ~= "table" then
    return line --[[@as Text]]
  end
  return line.secret and game.secret(line.secret, line.open) or line.open --[[@as Text]]
end

--- The same lines, for the GM alone.
---@param lines Lines
---@return Lines
function report.withheld(lines)
  local secrets = {}
  for position, line in ipairs(lines) do
    secrets[position] = game.secret(report.text(line))
  end
  return secrets
end

--- Sends the lines as one `game.report`, or nothing if there are none.
---@param lines Lines
---@param ctx? Context The command that they answer, if any.
---@param mark? any From `game.mark`, to come ahead of what hooks have said since.
function report.send(lines, ctx, mark)
  local texts = {}
  for _, line in ipairs(lines) do
    texts[#texts + 1] = report.text(line)
  end
  if #texts > 0 and ctx then
    ctx:reply(game.report(texts, MOST_LINES), { at = mark })
  elseif #texts > 0 then
    game.place():announce(game.report(texts, MOST_LINES), { at = mark })
  end
end

return report
