-- Sheets keep dice, defences and saves in English, so that any table can use them. This words them for the reader.
local terms = {}

local LENGTHS = {
  round = "{amount, plural, one {# round} other {# rounds}}",
  minute = "{amount, plural, one {# minute} other {# minutes}}",
  hour = "{amount, plural, one {# hour} other {# hours}}",
  day = "{amount, plural, one {# day} other {# days}}",
}

--- Notation such as `2d6[fire]` or `10/magic`, with each of its words as a term.
---@param notation string|number
---@return Template
function terms.within(notation)
  local text, pieces, from = tostring(notation), {}, 1
  for first, word in text:gmatch("()([%a_\128-\255][%a_\128-\255]+)") do
    table.insert(pieces, text:sub(from, first - 1))
    table.insert(pieces, game.term(word))
    from = first + #word
  end
  table.insert(pieces, text:sub(from))
  return #pieces > 1 and game.join(pieces, "") or text
end

--- A duration as it was written, which may start with dice. Any other text is taken for notation.
---@param text string
---@return Template|Span
function terms.length(text)
  local amount, unit = text:match("^([%dd+]+) (%a-)s?$")
  if LENGTHS[unit] then
    return game.text(LENGTHS[unit], { amount = amount })
  end
  local is_duration, span = pcall(game.duration, text)
  return is_duration and span.text == text and span or terms.within(text)
end

---@param names string[]
---@return Text[]
function terms.each(names)
  local found = {}
  for position, name in ipairs(names) do
    found[position] = game.term(name)
  end
  return found
end

--- The name of a power. An importer calls what follows a hit after its weapon, as in `Bite effect`.
---@param name string
---@return Text
function terms.power(name)
  local weapon = name:match("^(.+) effect$")
  return weapon and game.text("{weapon} effect", { weapon = weapon }) or game.term(name)
end

--- Unlike its handle, this is no secret, and outlasts it. A name that somebody gave it stays as it is.
---@param instance EffectInstance|ItemInstance
---@return Template
function terms.name(instance)
  local name = instance.name
  return name == instance.definition.name and game.term(name) or name
end

return terms
