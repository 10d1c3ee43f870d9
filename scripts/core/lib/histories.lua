-- Puts entries of the history into words.
local histories = {}

local MOST_LINES = 25

-- For each kind, the wordings from which the first is taken that the entry has the values for.
local WORDINGS = {
  born = { "Began" },
  hp = {
    "{change} HP: {what} by {by} ({hp} HP)",
    "{change} HP: {what} ({hp} HP)",
    "{change} HP by {by} ({hp} HP)",
    "{change} HP ({hp} HP)",
  },
  ticks = { "{change} HP over time, under {what} ({hp} HP)", "{change} HP over time ({hp} HP)" },
  applied = { "Gained {what}, by {by}", "Gained {what}" },
  expired = { "{what} ran out" },
  cured = { "{what} was cured by {by}", "{what} was cured" },
  removed = { "{what} was removed by {by}", "{what} ended" },
  replaced = { "{what} was replaced" },
  gained = { "Got {what} ×{count} from {words}", "Got {what} ×{count} from {by}", "Got {what} ×{count}" },
  lost = { "Left {what} ×{count}: {words}", "{what} ×{count} went to {by}", "Parted with {what} ×{count}" },
  spent = { "Lost {what} ×{count} to {by}", "Used up {what} ×{count}" },
  moved = { "Was moved to {what} by {by}", "Went to {what}" },
  renamed = { "Took the name {what}" },
  died = {
    "☠️ **Died.** Cause: {what} by {by}",
    "☠️ **Died.** Cause: {what}",
    "☠️ **Died.** Cause: {by}",
    "☠️ **Died.**",
  },
  revived = { "💫 Came back to life" },
  deleted = { "Was deleted by {by}", "Was deleted" },
  staff = {
    "🛠️ {by}: {what} {name} {words}",
    "🛠️ {by}: {what} {name}",
    "🛠️ {by}: {what} {words}",
    "🛠️ {by}: {what}",
    "🛠️ {what} {name}",
    "🛠️ {what}",
  },
  report = { "🚩 {by} reported {name}: {words}", "🚩 {by} reported {name}", "🚩 {name} was reported" },
}
local OTHERS = { "{what}: {words}", "{what}", "{words}" }

---@param entry HistoryEntry
---@return Text
function histories.line(entry)
  local values = table.clone(entry) --[[@as Values]]
  values.change = entry.change and string.format("%+d", entry.change)
  local function is_possible(template)
    for name in template:gmatch("{(%w+)}") do
      if values[name] == nil then
        return false
      end
    end
    return true
  end
  for _, template in ipairs(WORDINGS[entry.kind] or OTHERS) do
    if is_possible(template) then
      return game.text(template, values)
    end
  end
  return game.text("{kind}", values)
end

--- Whether an earlier entry is more of the same, as a week of hunger is.
---@param later HistoryEntry
---@param earlier HistoryEntry
---@return boolean
local function continues(later, earlier)
  return later.kind == "hp"
    and earlier.kind == "hp"
    and later.name == earlier.name
    and tostring(later.by) == tostring(earlier.by)
    and (later.change > 0) == (earlier.change > 0)
    and tostring(later.what) == tostring(earlier.what)
end

--- The newest that fit a message, summed, and the `before` of the page that follows.
---@param filter HistoryFilter
---@return HistoryEntry[], integer?
local function page_of(filter)
  local entries, next_page = game.history(filter)
  local shown, last_id = {}, nil
  for _, entry in ipairs(entries) do
    local later = shown[#shown]
    if later and continues(later, entry) then
      later.change = later.change + entry.change
    elseif #shown >= MOST_LINES and entry.id ~= last_id then
      return shown, last_id
    else
      table.insert(shown, entry)
    end
    last_id = entry.id
  end
  return shown, next_page
end

--- Replies with a page, oldest first. The command needs an argument `before`.
---@param ctx Context
---@param filter HistoryFilter
---@param options { title: Text, args: Values?, word: (fun(entry: HistoryEntry): Text)? }
function histories.reply(ctx, filter, options)
  local shown, before = page_of(filter)
  local lines, heading = { options.title }, nil
  for position = #shown, 1, -1 do
    local entry = shown[position]
    local own = game.text((filter.kind or not entry.name) and "**{date}**" or "**{date}, {name}**", entry)
    if tostring(own) ~= heading then
      heading = tostring(own)
      table.insert(lines, own)
    end
    local text = (options.word or histories.line)(entry)
    table.insert(lines, game.text("`{time}` {text}", { time = entry.time, text = text }))
  end
  if #shown == 0 then
    table.insert(lines, game.text("Nothing in the last {time}.", { time = game.community().history }))
  end
  local args = table.clone(options.args or {})
  args.before = before
  local buttons = { before and { label = "⏪ Earlier", command = ctx.command, args = args } }
  ctx:reply(game.lines(lines), { buttons = buttons, back = true, private = true })
end

---@type Argument
histories.BEFORE = {
  name = "before",
  type = "integer",
  keyword = "before",
  optional = true,
  description = "For an earlier page",
}

return histories
