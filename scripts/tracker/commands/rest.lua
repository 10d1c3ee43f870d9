local fight = require("tracker.lib.fight")
local resting = require("tracker.lib.resting")

--- Whether time would end or move on something that it bears.
---@param character Character
---@return boolean
local function awaits_clock(character)
  for _, effect in ipairs(character.exists and character:effects() or {}) do
    if effect.remaining.unit ~= "forever" or effect.definition.tags.affliction then
      return true
    end
  end
  return false
end

---@param ctx Context
---@param args Values
local function offer_time(ctx, args)
  for _, character in ipairs(fight.current() and {} or args.targets) do
    if awaits_clock(character) then
      local label = game.text("⏳ Let {time} pass", { time = game.duration(args.length) })
      local button = { label = label, command = "pass", args = { time = args.length, rested = true } }
      ctx:reply(
        "The clock has not moved, so effects have the same time left.",
        {},
        { buttons = { button }, gm = true }
      )
      return
    end
  end
end

---@type Command
return {
  description = "Rest, by default for a night. The clock does not move",
  world = "tables",
  who = "gm",
  despite = "all",
  args = {
    { name = "targets", type = "characters" },
    { name = "short", type = "flag", description = "An hour" },
    { name = "long", type = "flag", description = "Eight hours" },
    { name = "length", type = "duration", keyword = "for", optional = true },
  },
  before = function(_, args)
    if args.short and args.long or args.length and (args.short or args.long) then
      game.refuse("A rest is short, long or for a given time: choose one.")
    end
    args.length = args.length
      or string.format("%dh", args.short and resting.SHORT_HOURS or resting.LONG_HOURS)
  end,
  run = function(ctx, args)
    local hours = resting.hours(args.length)
    if hours < resting.SHORT_HOURS then
      game.refuse("A rest takes at least 1h.")
    end
    resting.take(ctx, args.targets, hours, args, false)
    offer_time(ctx, args)
  end,
}
