-- A sheet in the making, with an account of what no rule will act on.
local printed = require("tracker.lib.import.printed")
local terms = require("tracker.lib.terms")

local drafts = {}

-- Each leaves room on the sheet for the GM's own.
local MOST_NOTES, MOST_ENTRIES, LONGEST_MENTION = 30, 40, 70

---@class Topic
---@field name string
---@field texts string[]
---@field mentions string[] What the reply says of it besides its name.

---@class Draft
---@field sheet Sheet
---@field title? string The name that the block gives.
---@field has_figures boolean
---@field missing string[] What a block should have, and this one lacks.
---@field topics Topic[]
---@field topics_by_name table<string, Topic>
local Draft = {}
Draft.__index = Draft

---@return Draft
function drafts.new()
  local sheet =
    { stats = {}, totals = {}, defences = {}, counters = {}, powers = {}, weapons = {}, innate = {} }
  return setmetatable(
    { sheet = sheet, has_figures = false, missing = {}, topics = {}, topics_by_name = {} },
    Draft
  )
end

--- The entry of a list that has this name.
---@generic T
---@param entries T[]
---@param name string
---@return T?
function drafts.called(entries, name)
  local wanted = game.fold(name)
  for _, entry in ipairs(entries) do
    if game.fold(entry["name"]) == wanted then
      return entry
    end
  end
end

--- Keeps text as a note. The reply names its topic.
---@param name string
---@param text string
---@return Topic?
function Draft:note(name, text)
  text = printed.trim(text)
  if not text:find("[^%s%p]") and text ~= "-" then
    return nil
  end
  local topic = self.topics_by_name[name]
  if topic == nil then
    topic = { name = name, texts = {}, mentions = {} }
    self.topics_by_name[name] = topic
    table.insert(self.topics, topic)
  end
  topic.texts[#topic.texts + 1] = not table.find(topic.texts, text) and text or nil
  return topic
end

--- Keeps as a note one part of a topic that is otherwise acted on. The reply says which part.
---@param name string
---@param text string
function Draft:leave(name, text)
  local topic, whole = self:note(name, text), printed.trim(text)
  local start = printed.cut(whole, LONGEST_MENTION)
  local mention = start == whole and whole or start .. "…"
  if topic and not table.find(topic.mentions, mention) then
    table.insert(topic.mentions, mention)
  end
end

--- Adds to one kind of defence, in the notation of /set.
---@param kind string
---@param entry string
function Draft:defend(kind, entry)
  local entries = printed.list(tostring(self.sheet.defences[kind] or ""))
  entries[#entries + 1] = not table.find(entries, entry) and entry or nil
  self.sheet.defences[kind] = table.concat(entries, ", ")
end

--- Adds a weapon, a power or a counter under a name that is free, unless there are too many.
---@generic T
---@param kind "weapons"|"powers"|"counters"
---@param entry T
---@param distinction? string Follows its name if that is taken. By default a number does.
---@return T?
function Draft:add(kind, entry, distinction)
  local entries, stem, number = self.sheet[kind], entry["name"], 1
  if #entries >= MOST_ENTRIES then
    self:leave("No room for", stem)
    return nil
  end
  entry["name"] = printed.name(stem)
  while drafts.called(entries, entry["name"]) do
    number = number + 1
    local ending = number == 2 and distinction or tostring(number)
    entry["name"] = string.format("%s %s", printed.name(stem, #ending + 1), ending)
  end
  table.insert(entries, entry)
  return entry
end

--- The sheet with its notes. Topics beyond the room that there is share the last one.
---@return Sheet
function Draft:finish()
  local notes = {}
  for position, topic in ipairs(self.topics) do
    local note = string.format("%s: %s", topic.name, table.concat(topic.texts, "; "))
    local at = math.min(position, MOST_NOTES)
    notes[at] = notes[at] and string.format("%s; %s", notes[at], note) or note
  end
  self.sheet.notes = notes
  return self.sheet
end

--- The line of a reply that names the notes.
---@return Text?
function Draft:account()
  local named = {}
  for position, topic in ipairs(self.topics) do
    local values = { name = game.term(topic.name), mentions = terms.each(topic.mentions) }
    named[position] = game.text(#topic.mentions > 0 and "{name} [{mentions}]" or "{name}", values)
  end
  return #named > 0 and game.text("Kept as notes: {named}.", { named = game.join(named, "; ") }) or nil
end

return drafts
