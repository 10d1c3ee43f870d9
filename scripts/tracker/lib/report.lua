-- Tells the table of rolls. The numbers of monsters, and all about the hidden, go to the GM alone.
local effects = require("core.lib.effects")
local health = require("core.lib.health")

local report = {}

--- The two versions of a line, as `game.secret` takes them.
---@class ReportLine
---@field open Text? For everyone.
---@field secret Text? For the GM.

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
---@param about Bearer
---@param template string
---@param values Values
---@return ReportLine
function report.plain(about, template, values)
  local text = game.text(template, values)
  return about.kind == "character" and about.hidden and { secret = text } or { open = text }
end

--- The line for an effect that a rule is about to remove.
---@param effect EffectInstance
---@return ReportLine
function report.ended(effect)
  local values = { effect = effects.label(effect), target = effect.bearer }
  return report.plain(effect.bearer, "{effect} on {target} has ended.", values)
end

---@param line ReportLine|Text
---@return Text?
local function as_text(line)
  if type(line) ~= "table" then
    return line --[[@as Text]]
  end
  return line.secret and game.secret(line.secret, line.open) or line.open
end

--- Sends the lines as one `game.report`, or nothing if there are none.
---@param lines (ReportLine|Text)[]
---@param ctx? Context The command that they answer, if any.
function report.send(lines, ctx)
  local texts = {}
  for _, line in ipairs(lines) do
    texts[#texts + 1] = as_text(line)
  end
  if #texts > 0 and ctx then
    ctx:reply(game.report(texts))
  elseif #texts > 0 then
    game.place():announce(game.report(texts))
  end
end

return report
