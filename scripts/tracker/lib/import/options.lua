-- The options between a name and a paste. The host leaves in the paste whatever follows a word that it does not know.
local copies = require("tracker.lib.copies")
local words = require("tracker.lib.words")

local options = {}

local FLAGS, MOST_NAME_WORDS = { "keep", "levelup" }, 5

---@param word string?
---@return string?
local function flag_of(word)
  local flag = word and words.meant(word, FLAGS)
  return table.find(FLAGS, flag) and flag or nil
end

--- Takes one option off the front of a text. Without `args`, it only looks.
---@param text string
---@param args Values?
---@return string? rest
local function take(text, args)
  local word, rest = text:match("^ *(%S+)(.*)$")
  local key, value, after = text:match('^ *([%a_:]+)="([^"\n]*)"(.*)$')
  if key == nil then
    key, value, after = text:match("^ *([%a_:]+)=(%S+)(.*)$")
  end
  local count, flag = word and copies.times(word), flag_of(word)
  if args and key then
    args.stats[key:lower()] = tonumber(value) or value
  elseif args and count then
    args.stats.count = count
  elseif args and flag then
    args[flag] = true
  end
  return after or (count or flag) and rest or nil
end

--- The words ahead of the first option, which can only be the rest of the name.
---@param text string
---@return string? words
---@return string rest
local function before_options(text)
  local rest = text
  for _ = 0, MOST_NAME_WORDS do
    if take(rest) then
      return text:sub(1, #text - #rest), rest
    end
    rest = rest:match("^ *[^%s%d;:]+( .*)$")
    if rest == nil then
      break
    end
  end
  return nil, text
end

--- Moves options from the end of `args.name` and the start of `args.text` to where they belong.
---@param args Values
---@return boolean is_named Whether the name is known to be whole.
function options.gather(args)
  local name, last = (args.name or ""):match("^(.+) (%S+)$")
  local flag = flag_of(last)
  if flag then
    args.name, args[flag] = name, true
  end
  local more, rest = before_options(args.text)
  if more then
    args.name = more ~= "" and (args.name and args.name .. " " or "") .. more or args.name
    while take(rest) do
      rest = take(rest, args) --[[@as string]]
    end
    args.text = rest
  end
  return next(args.stats) ~= nil or args.keep or more ~= nil or args.text:find("^\r?\n") ~= nil
end

return options
