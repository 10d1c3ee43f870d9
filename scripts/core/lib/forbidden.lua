-- The owner's list of words, which look-alike letters, accents and capitals do not get past.
local forbidden = {}

---@type { list: string, patterns: string[] }
local compiled = { list = "", patterns = {} }

--- Each skeleton of a text, with its words between spaces.
---@param text string
---@return string[]
local function skeletons(text)
  local written, small = {}, {}
  for word in text:gmatch("[^%s%p]+") do
    written[#written + 1], small[#small + 1] = table.unpack(game.skeletons(word))
  end
  return { table.concat(written, " "), table.concat(small, " ") }
end

--- An entry is a whole word or several, unless a `*` opens an end.
---@return string[]
local function patterns()
  if compiled.list ~= settings.forbidden_words then
    local found = {}
    for entry in settings.forbidden_words:gmatch("[^,\n]+") do
      local before, after = entry:find("^%s*%*") and "" or " ", entry:find("%*%s*$") and "" or " "
      for _, skeleton in ipairs(skeletons(entry)) do
        local pattern = before .. skeleton .. after
        found[#found + 1] = skeleton ~= "" and pattern ~= found[#found] and pattern or nil
      end
    end
    compiled = { list = settings.forbidden_words, patterns = found }
  end
  return compiled.patterns
end

---@param text string
---@return boolean
function forbidden.is_in(text)
  local all = patterns()
  local own = #all > 0 and " " .. table.concat(skeletons(text), " \n ") .. " "
  for _, pattern in ipairs(all) do
    if own and own:find(pattern, 1, true) then
      return true
    end
  end
  return false
end

return forbidden
