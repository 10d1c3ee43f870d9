-- Tells the table of rolls. The numbers of monsters, and all about the hidden, go to the GM alone.
local health = require("core.lib.health")

local report = {}

local MOST_LINES = 50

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

---@param lines ReportLine[]
---@param ctx? Context The command that they answer, if any.
function report.send(lines, ctx)
  for _, audience in ipairs({ "open", "secret" }) do
    local texts, left_out = {}, 0
    for _, line in ipairs(lines) do
      if line[audience] and #texts < MOST_LINES then
        table.insert(texts, line[audience])
      elseif line[audience] then
        left_out = left_out + 1
      end
    end
    if left_out > 0 then
      table.insert(texts, game.text("…and {more} more.", { more = left_out }))
    end
    local options = { gm = audience == "secret" }
    if #texts > 0 and ctx then
      ctx:reply(game.lines(texts), options)
    elseif #texts > 0 then
      game.place():announce(game.lines(texts), options)
    end
  end
end

return report
