local effects = require("core.lib.effects")
local fight = require("tracker.lib.fight")
local roster = require("tracker.lib.roster")

local SHORT_TERM_SECONDS = 10 * 60

--- Bound to turns, or under ten minutes from its start to its end.
---@param effect EffectInstance
---@return boolean
local function is_short_term(effect)
  local left = effect.remaining
  if left.unit == "seconds" then
    return effect.age + left.amount < SHORT_TERM_SECONDS
  end
  return left.unit ~= "forever" or effect.definition.id == "tracker:surprised"
end

--- The effects on a character or an item, and on all that it holds.
---@param bearer Bearer
---@param found EffectInstance[]
local function gather(bearer, found)
  for _, effect in ipairs(effects.stored(bearer)) do
    table.insert(found, effect)
  end
  for _, item in ipairs(bearer:items()) do
    gather(item, found)
  end
end

local OUTCOMES = {
  short = "Short-term effects are cleared.",
  all = "Every effect is cleared.",
  keep = "Every effect is kept.",
}

---@type Command
return {
  description = "Go back to before /begin, and clear short-term effects",
  world = "tables",
  who = "gm",
  despite = "all",
  args = {
    {
      name = "effects",
      type = "choice",
      choices = { "short", "all", "keep" },
      default = "short",
      description = "all clears every effect, and keep clears none",
    },
  },
  run = function(ctx, args)
    -- Effects go first: once the fight is over, those that counted rounds are on the clock like any other.
    local borne = {}
    for _, character in ipairs(args.effects == "keep" and {} or roster.all()) do
      gather(character, borne)
    end
    for _, effect in ipairs(borne) do
      if effect.exists and (args.effects == "all" or is_short_term(effect)) then
        effect:remove()
      end
    end
    local encounter = fight.current()
    if encounter then
      encounter:finish()
    end
    ctx:reply(
      "The table is back to before /begin. {outcome}",
      { outcome = game.text(OUTCOMES[args.effects]) }
    )
  end,
}
