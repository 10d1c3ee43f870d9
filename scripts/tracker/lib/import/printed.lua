-- Text as books and web pages print it.
local printed = {}

local LONGEST_NAME, LONGEST_BRACKETS = 32, 600

local PLAIN = {
  ["×"] = "x",
  ["’"] = "'",
  ["‘"] = "'",
  ["ﬁ"] = "fi",
  ["ﬂ"] = "fl",
  ["\194\160"] = " ",
  ["\226\128\137"] = " ",
  ["\226\128\175"] = " ",
}
for dash in ("– — − ‑ ‐ ‒"):gmatch("%S+") do
  PLAIN[dash] = "-"
end
-- The marks of footnotes, and what cannot be seen.
for mark in ("† ‡ ¹ ² ³ ⁴ \194\173 \226\128\139 \239\187\191"):gmatch("[^ ]+") do
  PLAIN[mark] = ""
end

--- With one kind of dash, space and line end, and without marks or Markdown's emphasis and headings.
---@param text string
---@return string
function printed.plain(text)
  text = text:gsub("[\194-\244][\128-\191]+", PLAIN):gsub("[*_]", ""):gsub("\r\n?", "\n")
  return (text:gsub("[ \t]+", " "):gsub(" ?\n[ \n#]*", "\n"):gsub("^[%s#>]*[#>] ?", ""))
end

--- On one line, without the punctuation that joined it to its neighbours.
---@param text string
---@return string
function printed.trim(text)
  local line = text:gsub("%s+", " "):gsub("^[ ,;:]+", "")
  return line:match("^.*[^ ,;:]") or ""
end

--- The same text with the inside of each pair of brackets blanked, so that a search passes over it.
---@param text string
---@return string
function printed.mask(text)
  return (
    text:gsub("%b()", function(brackets)
      return #brackets <= LONGEST_BRACKETS and "(" .. ("_"):rep(#brackets - 2) .. ")" or nil
    end)
  )
end

--- The entries of a list. Separators inside brackets do not count.
---@param text string
---@param separator? string A pattern. By default, commas and semicolons.
---@return string[]
function printed.list(text, separator)
  local masked, entries, from = printed.mask(text), {}, 1
  while from <= #text do
    local first, last = masked:find(separator or "[,;]", from)
    local entry = printed.trim(text:sub(from, (first or #text + 1) - 1))
    entries[#entries + 1] = entry ~= "" and entry or nil
    from = (last or #text) + 1
  end
  return entries
end

--- At most so many characters.
---@param text string
---@param most integer
---@return string
function printed.cut(text, most)
  return utf8.len(text) and utf8.len(text) > most and text:sub(1, utf8.offset(text, most + 1) - 1) or text
end

--- Fit to be the name of a creature, a weapon or a power. A long one loses its first words, which say least.
---@param text string
---@param spare? integer Characters to leave for a number or the like.
---@return string
function printed.name(text, spare)
  local name, most = printed.trim((text:gsub('[,"%c]', " "))), LONGEST_NAME - (spare or 0)
  while printed.cut(name, most) ~= name and name:find(" ") do
    name = name:gsub("^%S+ ", "")
  end
  return (printed.cut(name, most):gsub("^%l", string.upper))
end

--- Whether a line is a sentence, such as the description that stands above many a block.
---@param line string
---@return boolean
function printed.is_sentence(line)
  return line:find(' %l+ .*[.!?]"?%s*$') ~= nil
end

--- An index's `Wolf, Dire` as `Dire Wolf`.
---@param title string
---@return string
function printed.spoken_order(title)
  local parts = {}
  for _, part in ipairs(printed.list(title)) do
    table.insert(parts, 1, part)
  end
  return table.concat(parts, " ")
end

--- Whether text has a word or a phrase, or its plural.
---@param text string
---@param word string A pattern.
---@return boolean
function printed.has_word(text, word)
  return text:find("%f[%a]" .. word .. "s?%f[%A]") ~= nil
end

--- The words of a text as a set. A list of texts does too, and can be marked `translate: none`.
---@param listed string|string[]
---@return table<string, boolean>
function printed.set(listed)
  local set = {}
  local text = type(listed) == "table" and table.concat(listed, " ") or tostring(listed)
  for word in text:gmatch("%S+") do
    set[word] = true
  end
  return set
end

return printed
