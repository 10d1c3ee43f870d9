-- The pairs of /add, /join, /set and /summon that are no stats.
local assignments = require("core.lib.assignments")
local counters = require("tracker.lib.counters")
local defences = require("tracker.lib.defences")
local roster = require("tracker.lib.roster")
local routines = require("tracker.lib.routines")
local terms = require("tracker.lib.terms")
local words = require("tracker.lib.words")

local traits = {}

local HIGHEST_SLOT, MOST_SLOTS, LONGEST_NOTE = 9, 99, 400

--- Takes a pair out, unless some pack has a stat of that name: the word is then that pack's.
---@param given Values
---@param key string
---@return any
function traits.take_pair(given, key)
  local value = given[key]
  for _, stat in ipairs(value ~= nil and game.definitions("stat") or {}) do
    if stat.key == key then
      return nil
    end
  end
  given[key] = nil
  return value
end

--- Takes the defences out of a command's pairs, and refuses those that are wrong.
---@param given Values
---@return table<string, string>?
function traits.take_defences(given)
  local found = {}
  for _, kind in ipairs(defences.KINDS) do
    local text = traits.take_pair(given, kind)
    if text then
      found[kind] = defences.in_english(kind, text)
      defences.check(kind, found[kind])
    end
  end
  return next(found) and found or nil
end

--- Takes `hidden` out of a command's pairs. Nil if it is not there.
---@param given Values
---@return boolean?
function traits.take_hidden(given)
  local word = given.hidden and game.means(tostring(given.hidden), { "yes", "no" })
  if given.hidden and not word then
    game.refuse("hidden must be yes or no.")
  end
  given.hidden = nil
  return word and word == "yes"
end

--- `4/3/2` is four slots of the first level, three of the second and two of the third.
---@param typed any
---@return Counter[]
local function slots(typed)
  local found = {}
  for count in tostring(typed):gmatch("[^/,%s]+") do
    local max = words.integer(game.term("Each number of slots"), tonumber(count), 0, MOST_SLOTS)
    table.insert(found, { name = counters.slot(#found + 1), max = max })
  end
  if #found > HIGHEST_SLOT then
    game.refuse("Slots go up to level {most}.", { most = HIGHEST_SLOT })
  end
  return found
end

--- Takes all but the stats out of a command's pairs.
---@param given Values
---@return Sheet
function traits.take(given)
  local sheet = roster.take_profile(given) --[[@as Sheet]]
  sheet.defences = traits.take_defences(given)
  local slots_typed, routine, note =
    traits.take_pair(given, "slots"), traits.take_pair(given, "routine"), traits.take_pair(given, "note")
  sheet.counters = slots_typed and slots(slots_typed)
  sheet.routine = routine and tostring(routine)
  for _, entry in ipairs(words.list(routine)) do
    routines.read_entry(entry)
  end
  if note and utf8.len(tostring(note)) > LONGEST_NOTE then
    game.refuse("A note has at most {most} characters.", { most = LONGEST_NOTE })
  end
  sheet.notes = note and { words.is_none(note) and "" or tostring(note) }
  return sheet
end

--- Reads all the pairs of a command that makes characters. Only the stats stay in `given`.
---@param ctx Context
---@param given Values
---@return Sheet
---@return Newcomer
function traits.newcomer(ctx, given)
  local sheet = traits.take(given)
  local stats, hp = assignments.stats(ctx, given)
  return sheet, { stats = stats, hp = hp, class = sheet.class, encounter = sheet.encounter }
end

--- What has been set, other than the profile.
---@param character Character
---@param sheet Sheet From `take`.
---@return Text[]
function traits.describe(character, sheet)
  local notes = {}
  for _, kind in ipairs(defences.KINDS) do
    local text = sheet.defences and sheet.defences[kind]
    notes[#notes + 1] = text
      and game.text("{kind} {text}", { kind = game.term(kind), text = terms.within(text) })
  end
  for _, given in ipairs(sheet.counters or {}) do
    local counter = counters.kept:get(character, given.name)
    notes[#notes + 1] = counter and counters.gauge(counter)
      or game.text("no {name}", { name = game.term(given.name) })
  end
  notes[#notes + 1] = sheet.routine and game.text("routine {routine}", sheet)
  notes[#notes + 1] = sheet.group and game.text("group {group}", sheet)
  notes[#notes + 1] = sheet.encounter and game.text("encounter {encounter}", sheet)
  notes[#notes + 1] = sheet.notes and game.text(sheet.notes[1] == "" and "no notes" or "a note")
  return notes
end

return traits
