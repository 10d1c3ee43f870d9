-- Whatever is spent and comes back: slots, charges, uses a day.
local entries = require("tracker.lib.entries")
local report = require("tracker.lib.report")
local words = require("tracker.lib.words")

local counters = {}

local MOST = 9999

---@class Counter
---@field name string
---@field max integer
---@field left? integer By default, what is not spent already.
---@field reset? "turn"|"fight"|"short"|"long"|"recharge"|"never" By default `long`.
---@field recharge? integer The lowest d6 that brings it back as its owner's turn starts.
---@field regain? string Dice for how many come back. By default all.

-- translate: all
local RESETS = {
  turn = "each turn",
  fight = "after a fight",
  short = "after any rest",
  long = "after a long rest",
  recharge = "recharges on {recharge} or more",
  never = "does not come back",
}

local SYNONYMS = { round = "turn", encounter = "fight", day = "long", dawn = "long", none = "never" }
-- translate: keywords
local TIMES = { "turn", "fight", "short", "long", "never", "round", "encounter", "day", "dawn", "none" }
local SLOT = "Slot"

counters.kept = entries("counters", '{owner} has no counter "{typed}".{hint}')

--- The name of the counter that holds the spell slots of a level.
---@param level integer|string
---@return string
function counters.slot(level)
  return SLOT .. " " .. level
end

--- Makes one, or changes the one of that name. What has been spent stays spent.
---@param character Character
---@param given Counter
---@return Counter
function counters.set(character, given)
  local earlier = counters.kept:get(character, given.name)
  local counter = table.clone(earlier or { reset = "long" })
  for key, value in pairs(given) do
    counter[key] = value
  end
  local spent = earlier and earlier.max - earlier.left or 0
  counter.left = math.clamp(given.left or counter.max - spent, 0, counter.max)
  counters.kept:put(character, counter.name, counter.max > 0 and counter or nil)
  return counter
end

--- Reads when a counter comes back: `short`, `day`, or `5-6` for a recharge.
---@param counter table Gains `reset` and `recharge`.
---@param typed any
function counters.read_reset(counter, typed)
  local word = words.meant(tostring(typed):lower(), TIMES)
  counter.recharge =
    tonumber(word:gsub("^recharge%s*", ""):gsub("–", "-"):gsub("%-6$", ""):match("^[1-6]$") or "")
  counter.reset = counter.recharge and "recharge" or SYNONYMS[word] or word
  if RESETS[counter.reset] == nil or counter.reset == "recharge" and not counter.recharge then
    game.refuse(
      'A counter comes back on turn, fight, short, long, never or a recharge such as 5-6, not "{word}".',
      { word = word }
    )
  end
end

--- Reads the pairs of /counter, or refuses.
---@param ctx Context
---@param name string
---@param given Values
---@return Counter
function counters.read(ctx, name, given)
  ---@type Values
  local counter = { name = name }
  for key, value in pairs(given) do
    if key == "max" or key == "left" then
      counter[key] = words.integer(key, value, 0, MOST)
    elseif key == "reset" then
      counters.read_reset(counter, value)
    elseif key == "regain" then
      counter.regain = game.means(tostring(value), "all") and ""
        or tostring(ctx:read("dice", tostring(value)))
    else
      game.refuse('A counter takes max, left, reset and regain, and not "{key}".', { key = key })
    end
  end
  return counter
end

--- Such as `Channel 2/5`. A counter's name is a term, since packs make some.
---@param counter Counter
---@return Text
function counters.gauge(counter)
  return game.text(
    "{name} {left}/{max}",
    { name = game.term(counter.name), left = counter.left, max = counter.max }
  )
end

--- Such as `Channel 2/5 (after a long rest)`.
---@param counter Counter
---@return Text
function counters.describe(counter)
  local values = table.clone(counter) --[[@as Values]]
  values.name, values.when = game.term(counter.name), game.text(RESETS[counter.reset], counter)
  local is_partial = counter.regain ~= nil and counter.regain ~= ""
  return game.text(
    is_partial and "{name} {left}/{max} ({regain} {when})" or "{name} {left}/{max} ({when})",
    values
  )
end

--- Takes some, or with a minus sign gives them back. Refuses if there are too few.
--- A handler of `tracker:spent` gets the character, the counter and the amount.
---@param character Character
---@param name string
---@param amount integer
---@return ReportLine
function counters.spend(character, name, amount)
  local counter = counters.kept:required(character, name)
  local values = {
    owner = character,
    name = game.term(counter.name),
    amount = math.abs(amount),
    left = counter.left,
    max = counter.max,
  }
  if amount > counter.left then
    local template = counter.left > 0 and "{owner} has only {left} of {name} left."
      or "{owner} has no {name} left."
    game.refuse(template, values, { private = character.player == nil })
  end
  counter = counters.set(character, { name = counter.name, max = counter.max, left = counter.left - amount })
  values.amount, values.left = math.abs(counter.left - values.left), counter.left
  game.emit("tracker:spent", character, counter, amount)
  local template = amount < 0 and "{owner} gets back {amount} of {name} ({left}/{max} left)."
    or amount == 1 and "{owner} spends {name} ({left}/{max} left)."
    or "{owner} spends {amount} of {name} ({left}/{max} left)."
  return report.line({ character }, template, nil, values)
end

--- A price as it is typed: a counter, after how many of it if that is not 1.
---@param text string
---@return string name
---@return integer amount
function counters.read_price(text)
  local amount, name = text:match("^(%d%d?%d?%d?)%s+(%S.*)$")
  return name or text, math.floor(tonumber(amount) or 1)
end

--- The opposite of `read_price`.
---@param name string
---@param amount integer
---@return string
function counters.price(name, amount)
  return amount == 1 and counters.read_price(name) == name and name or string.format("%d %s", amount, name)
end

---@type Argument
counters.SPENDING = {
  name = "spending",
  type = "name",
  keyword = "spending",
  optional = true,
  description = "A counter that pays for it, such as slot 3, or 2 ki",
}

--- Refills those that come back at one of these times, and returns the ones that gained.
---@param character Character
---@param resets string[]
---@return Counter[]
function counters.refill(character, resets)
  local gained = {}
  for _, counter in ipairs(counters.kept:all(character)) do
    local is_due = counter.left < counter.max and table.find(resets, counter.reset)
    if is_due then
      local is_partial = counter.regain ~= nil and counter.regain ~= ""
      local left = is_partial and counter.left + math.max(game.roll(counter.regain), 0) or counter.max
      table.insert(gained, counters.set(character, { name = counter.name, max = counter.max, left = left }))
    end
  end
  return gained
end

--- Rolls for each that is waiting to recharge.
---@param character Character
---@return Lines
function counters.recharge(character)
  local lines = {}
  for _, counter in ipairs(counters.kept:all(character)) do
    if counter.reset == "recharge" and counter.left < counter.max then
      local values = { owner = character, name = game.term(counter.name), face = game.roll("d6") }
      local template = "🎲 {owner}'s {name} does not recharge ({face})."
      if values.face >= counter.recharge then
        counters.set(character, { name = counter.name, max = counter.max, left = counter.max })
        template = "🎲 {owner}'s {name} recharges ({face})."
      end
      table.insert(lines, report.line({ character }, template, nil, values))
    end
  end
  return lines
end

return counters
