-- Cuts a stat block of 2014 or 2024 into the labelled pieces at its top and the named entries below.
local labels = require("tracker.lib.import.labels")
local printed = require("tracker.lib.import.printed")

local layout = {}

local MOST_NAME_WORDS, LONGEST_OPENING, MOST_ENTRIES = 6, 150, 100
local MOST_CASUAL_WORDS = 4
local SIGNED = "[+-]?%s?%d"

-- translate: none
local INDEX = labels.index({
  { "ac", "Armor Class, Armour Class, AC", "%d" },
  { "init", "Initiative, Init", SIGNED },
  { "hp", "Hit Points, HP", "%d" },
  { "speed", "Speed", "%a*%s?%d" },
  { "scores", "Str", "%d" },
  { "scores", "Str Dex" },
  { "saves", "Saving Throws, Saves" },
  { "skills", "Skills" },
  { "vulnerable", "Damage Vulnerabilities, Damage Vulnerability, Vulnerabilities" },
  { "resist", "Damage Resistances, Damage Resistance, Resistances" },
  { "immune", "Damage Immunities, Condition Immunities, Immunities" },
  { "other", "Gear, Senses, Languages" },
  { "other", "Challenge, CR, Proficiency Bonus", SIGNED },
})

-- The longer come first.
local HEADINGS =
  { "Legendary Actions", "Mythic Actions", "Bonus Actions", "Lair Actions", "Reactions", "Actions", "Traits" }
-- Markdown's tables and quotes, a word that a line end parts, the columns of 2024, and where the top ends.
-- Each has a sign that it is needed.
-- translate: none
local MENDS = {
  { "|", "|[ |:-]*", " " },
  { "\n>", "\n>[#>_ -]*", "\n" },
  { "-\n", "(%l)%-\n(%l)", "%1%2" },
  { "Ability Score Mod", "Ability Score Mod Save", "" },
  { "MOD", "MOD%s+SAVE", "" },
  { "Mod", "Mod%s+Save", "" },
  { "XP", "(XP[^()\n]*%)) (%u)", "%1\n%2" },
  { "Proficiency Bonus", "(Proficiency Bonus %+%d+) (%u)", "%1\n%2" },
}
-- translate: none
local LINKING_WORDS = printed.set({ "a an and at for from in into of on or the to with" })
-- translate: none
local SIZES = printed.set({ "tiny small medium large huge gargantuan" })

---@class Entry
---@field section string Its heading. Those before any are `Traits`.
---@field name string Empty for text that opens a section.
---@field limit string What stands in brackets after the name.
---@field text string

--- Whether a line is such as `Large giant, chaotic evil`.
---@param line string
---@return boolean
function layout.is_kind(line)
  local size, rest = line:lower():match("^%s*(%a+) (.*)$")
  return SIZES[size] and (rest:find(",") or rest:find("^%l+$") and line:find(" %l+$")) and true or false
end

---@param text string
---@param spelling string
---@param heading string
---@return string
local function set_off(text, spelling, heading)
  return (
    text:gsub(spelling .. "()%s%f[%u]", function(after)
      local ahead = text:sub(math.max(after - #spelling - 2, 1), after - #spelling - 1)
      -- A list of spells may end without a full stop.
      local is_after_list = heading == "Actions" and ahead:find("[%l)] $") and text:sub(after, after) == " "
      return (ahead:find("[.\n] ?$") or is_after_list) and "\n" .. heading .. "\n" or nil
    end)
  )
end

--- Gives each heading a line of its own, which a paste on one line has taken from it.
---@param text string
---@return string
local function with_line_ends(text)
  for _, mend in ipairs(MENDS) do
    text = text:find(mend[1], 1, true) and text:gsub(mend[2], mend[3]) or text
  end
  for _, heading in ipairs(HEADINGS) do
    for _, spelling in ipairs({ heading, heading:upper(), heading:sub(1, 1) .. heading:sub(2):lower() }) do
      text = text:find(spelling, 1, true) and set_off(text, spelling, heading) or text
    end
  end
  return printed.plain(text)
end

--- A line that goes on with an attack or a number of uses starts with a name, however that is written.
---@param line string
---@return string? name
---@return string limit
---@return integer after
local function casual_name(line)
  local name, limit, after = line:match("^(%u[%a\128-\255' /-]*)(%b())[.:]%s()")
  if name == nil then
    name, after = line:match("^(%u[%a\128-\255' /-]*)[.:] ()")
  end
  local following = name and line:sub(after):lower() or ""
  local is_attack = following:find("^melee[%a ]* attack[%a ]*:")
    or following:find("^ranged[%a ]* attack[%a ]*:")
  local is_limited = limit
    and (limit:find("^%([Rr]echarge") or limit:find("^%(%d/") or limit:find("^%([Cc]osts"))
  return (is_attack or is_limited) and name or nil, limit or "", after
end

--- The name of an entry, if the text starts with one: a few words in capitals, perhaps brackets, and a full stop.
---@param text string
---@param starts_line boolean
---@return string? name
---@return string limit
---@return integer length
local function opening_name(text, starts_line)
  if starts_line then
    local name, limit, after = casual_name(text)
    if name and #name:split(" ") <= MOST_CASUAL_WORDS then
      return printed.trim(name), printed.trim(limit:sub(2, -2)), after - 1
    end
  end
  local name, limit, after = text:match("^(%u[%a\128-\255' ,/-]*)(%b())[.:]%s()")
  if name == nil then
    name, limit, after = text:match("^(%u[%a\128-\255' ,/-]*)()%. ()")
    limit = ""
  end
  -- It opens the list of a Spellcasting trait.
  if name and name:find("^Cantrips? $") then
    return nil, "", 0
  end
  local words = printed.trim(name or ""):split(" ")
  for _, word in ipairs(words) do
    if not (word:find("^%u") or LINKING_WORDS[word]) or #words > MOST_NAME_WORDS then
      return nil, "", 0
    end
  end
  return printed.trim(name), printed.trim(limit:sub(2, -2)), after - 1
end

---@param name string
---@return boolean
local function is_label(name)
  return #labels.split(name, INDEX, function(sighting)
    return sighting.first == 1
  end) > 1
end

--- Where a sentence or a line starts.
---@param text string
---@return integer[]
local function starts(text)
  local found = {}
  for mark, at in printed.mask(text):gmatch("([.\n]) ?()%f[%u]") do
    local around = text:sub(math.max(at - 4, 1), at + LONGEST_OPENING)
    local is_abbreviation = mark == "." and around:find("^ft") and not around:find("^ft%. %u%l+ ?%u?%l*%. %u")
    found[#found + 1] = not is_abbreviation and at or nil
  end
  return found
end

--- The entries, and the text that comes before them.
---@param text string
---@return string top
---@return Entry[]
local function entries_of(text)
  local top, from, section = { text = "" }, 1, "Traits"
  local entries, open = {}, top
  local first_figure = text:lower():gsub("armou?r class", "ac"):find("%f[%a]ac[%s:]*%d") or 0
  for _, at in ipairs(starts(text)) do
    local opening = text:sub(at, at + LONGEST_OPENING)
    local line = opening:match("^[^\n]*")
    local is_heading = table.find(HEADINGS, line) ~= nil
    local name, limit, length = opening_name(opening, text:sub(at - 1, at - 1) == "\n")
    if
      #entries < MOST_ENTRIES
      and at >= from
      and at > first_figure
      and (is_heading or name and not (open == top and is_label(name)))
    then
      open.text, section = text:sub(from, at - 1), is_heading and line or section
      open = { section = section, name = not is_heading and name or "", limit = limit, text = "" }
      from = at + (is_heading and #line or length)
      table.insert(entries, open)
    end
  end
  open.text = text:sub(from)
  return top.text, entries
end

---@param pasted string
---@return Piece[]
---@return Entry[]
function layout.read(pasted)
  local top, entries = entries_of(with_line_ends(printed.plain(pasted)))
  local seen = {}
  top = top:gsub("\n%- %f[%a]", "\n"):gsub("\n• ?", "\n")
  local pieces = labels.split(top, INDEX, function(sighting)
    local key = sighting.label.key
    local is_repeatable = key == "other" or key == "immune"
    local is_word = sighting.label.value == nil
      and key ~= "scores"
      and sighting.written:find("^%l")
      and sighting.before ~= "\n"
      and sighting.before ~= ";"
    local is_in_title = sighting.within == "head" and is_repeatable and sighting.label.value == nil
    local counts = (is_repeatable or not seen[key]) and not is_word and not is_in_title
    seen[key] = seen[key] or counts
    return counts
  end)
  return pieces, entries
end

return layout
