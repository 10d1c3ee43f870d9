-- Reading the lists and names that people type as values.
local words = {}

--- The entries of a list with commas between, without the spaces around them.
---@param text any
---@return string[]
function words.list(text)
  local entries = {}
  for entry in tostring(text or ""):gmatch("[^,%s][^,]*") do
    table.insert(entries, (entry:gsub("%s+$", "")))
  end
  return entries
end

--- The one of these English words that the caller has typed in translation, or else what was typed.
---@param typed string
---@param known string[]
---@return string
function words.meant(typed, known)
  local meant = game.means(typed, known)
  return meant and game.fold(meant) ~= game.fold(typed) and meant or typed
end

--- The same for each word of a text. What is stored must be English, since the next caller may read another language.
---@param text string
---@param known string[]
---@return string
function words.in_english(text, known)
  return (
    text:gsub("[%a_\128-\255][%a_\128-\255]+", function(word)
      return not table.find(known, word) and words.meant(word, known) or nil
    end)
  )
end

--- With the `d` of its dice in English, as `2d6` for `2w6`.
---@param text string
---@return string
function words.dice(text)
  return (
    text:gsub("([%a\128-\255]+)%f[%d]", function(letter)
      return letter ~= "d" and words.meant(letter, { "d" }) or nil
    end)
  )
end

--- Whether a value takes something away, as in `dr=none`.
---@param value any
---@return boolean
function words.is_none(value)
  return value == "" or game.means(tostring(value), "none") ~= nil
end

---@param entries any[]
---@return string[]
function words.names(entries)
  local names = {}
  for position, entry in ipairs(entries) do
    names[position] = entry.name
  end
  return names
end

--- The entry with this `name`, as it is or in translation, or else the only one whose name starts so.
---@generic T
---@param entries T[]
---@param typed string
---@return T?
function words.find(entries, typed)
  local wanted, begun = game.fold(typed), {}
  for _, entry in ipairs(entries) do
    local name = game.fold(entry["name"])
    if name == wanted then
      return entry
    elseif wanted ~= "" and name:sub(1, #wanted) == wanted then
      table.insert(begun, entry)
    end
  end
  local names = words.names(entries)
  local position = table.find(names, game.means(typed, names) or "")
  return position and entries[position] or #begun == 1 and begun[1] or nil
end

--- A sentence that names the entry nearest to a word which is none of them.
---@param entries any[]
---@param typed string
---@return Text
function words.hint(entries, typed)
  return game.suggestion(typed, words.names(entries))
end

--- Refuses a value that is no whole number within bounds.
---@param name Template
---@param value any
---@param low integer
---@param high integer
---@return integer
function words.integer(name, value, low, high)
  if type(value) ~= "number" or value % 1 ~= 0 or value < low or value > high then
    game.refuse("{name} is a whole number from {low} to {high}.", { name = name, low = low, high = high })
  end
  return value
end

return words
