-- Creatures from a ready sheet, with the options of /add laid over it, and what their maker is told.
local copies = require("tracker.lib.copies")
local counters = require("tracker.lib.counters")
local defences = require("tracker.lib.defences")
local powers = require("tracker.lib.powers")
local routines = require("tracker.lib.routines")
local ruleset = require("tracker.lib.ruleset")
local sheets = require("tracker.lib.sheets")
local terms = require("tracker.lib.terms")
local traits = require("tracker.lib.traits")
local weapons = require("tracker.lib.weapons")
local words = require("tracker.lib.words")

local musters = {}

---@type Argument
musters.OPTIONS = {
  name = "stats",
  type = "pairs",
  optional = true,
  description = "As for /add, such as hp=30 group=Orcs hidden=yes",
}

--- What is typed counts as it would in /set: a part moves the totals, and a total is the sheet's.
---@param character Character
---@param typed Sheet
---@param stats table<string, number>
local function lay_over(character, typed, stats)
  typed = table.clone(typed)
  typed.stats, typed.totals = stats, ruleset.current().fit and {}
  for id, value in pairs(typed.totals and stats or {}) do
    typed.totals[game.definition("stat", id).key] = value
  end
  sheets.write(character, typed)
end

--- Gives a new character all of a sheet but the HP that it was made with, and then what was typed.
---@param character Character
---@param sheet Sheet
---@param typed Sheet
---@param stats table<string, number>
function musters.outfit(character, sheet, typed, stats)
  local rest = table.clone(sheet)
  rest.stats = table.clone(sheet.stats or {})
  rest.stats["core:max_hp"] = nil
  sheets.write(character, rest)
  if next(stats) or next(typed) then
    lay_over(character, typed, stats)
  end
end

---@param ctx Context
---@param typed_name string Such as `Orc x3`.
---@param given Values The command's pairs.
---@param sheet Sheet
---@return Character[] made
---@return string stem
function musters.make(ctx, typed_name, given, sheet)
  local hidden = traits.take_hidden(given)
  local names, stem = copies.names(ctx, typed_name, given)
  if not ctx.is_gm and (hidden or #names > 1) then
    game.refuse("Only the GM can make copies, or hide a character.")
  end
  local typed, newcomer = traits.newcomer(ctx, given)
  local stats, made = newcomer.stats or {}, {}
  newcomer.stats, newcomer.hidden = { ["core:max_hp"] = stats["core:max_hp"] }, hidden
  local body = { stats = { ["core:max_hp"] = (sheet.stats or {})["core:max_hp"] } }
  for position, name in ipairs(names) do
    made[position] = sheets.create(ctx, name, body, newcomer)
    -- A hundred sheets outrun a command's budget, and a handler has its own. Any refusal comes with the first.
    if position == 1 then
      musters.outfit(made[position], sheet, typed, stats)
    else
      game.emit("tracker:mustering", made[position], sheet, typed, stats)
    end
  end
  return made, stem
end

--- The figures that its sheet opens with.
---@param character Character
---@return Text[]
function musters.figures(character)
  local figures = {}
  for position, id in ipairs(ruleset.current().figures or {}) do
    figures[position] = sheets.figure(character, game.definition("stat", id))
  end
  return figures
end

--- A line for each kind of thing that it has and the rules act on.
---@param character Character
---@return Text[]
function musters.equipment(character)
  local lines = {}
  ---@param template string
  ---@param entries any[]
  ---@param word? fun(entry: any): any
  local function section(template, entries, word)
    local named = {}
    for position, entry in ipairs(entries) do
      named[position] = word and word(entry) or entry
    end
    lines[#lines + 1] = #named > 0 and game.text(template, { named = named }) or nil
  end
  section("Weapons: {named}.", weapons.of(character), terms.name)
  section("Full attack: {named}.", { routines.of(character) })
  for _, kind in ipairs(defences.KINDS) do
    local text = defences.own(character)[kind]
    section("Has {named}.", { text and { kind = kind, text = text } }, defences.name)
  end
  section("Powers: {named}.", words.names(powers.kept:all(character)), terms.power)
  section("Counters: {named}.", words.names(counters.kept:all(character)), game.term)
  return lines
end

---@param character Character
---@return Button
function musters.sheet_button(character)
  return { label = "📜 Sheet", command = "sheet", args = { name = character } }
end

return musters
