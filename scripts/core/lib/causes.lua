-- What has brought a character down.
local secrets = require("core.lib.secrets")

local causes = {}

--- What to blame for a hit. A pack can word it by giving the hit a `cause`.
---@param hit Hit?
---@return string
function causes.of(hit)
  local culprit = hit and (hit.cause or hit.effect or hit.source)
  if hit and not hit.cause and hit.effect and hit.effect.secret then
    return secrets.UNKNOWN
  elseif type(culprit) == "string" then
    return culprit
  end
  return culprit and tostring(game.text("{culprit}", { culprit = culprit })) or "injuries"
end

--- The cause, fit for `kill`. `by_player` says that it is a player's name.
---@param hit Hit?
---@return { cause: string, by_player: boolean }
function causes.blame(hit)
  local cause, source = causes.of(hit), hit and hit.source
  return { cause = cause, by_player = source ~= nil and source.player ~= nil and source.name == cause }
end

--- The cause as a template's value. A player's name is not translated, whatever word it happens to be.
---@param blame Values From `blame`, or the details of a death.
---@return Text|string
function causes.in_words(blame)
  local cause = blame.cause or game.term("injuries")
  return type(cause) == "string" and not blame.by_player and game.term(cause) or cause
end

return causes
