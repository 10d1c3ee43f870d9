-- Turns a sheet of spells into effects that /cast knows. docs/core.md explains the columns.
local defences = require("tracker.lib.defences")
local scaling = require("tracker.lib.scaling")
local words = require("tracker.lib.words")

local spellbook = {}

--- The field `casting` of a spell. Its text may have braces, for lib/scaling.lua.
---@class Casting
---@field grade integer The spell's own level.
---@field grades table<string, integer> By class, where it is another.
---@field usual_level integer What /apply takes it to be cast at.
---@field targets string `self`, `any`, or how many.
---@field lasts? string Without it, the spell leaves no effect.
---@field concentration? string
---@field attack? "melee"|"ranged"
---@field save? SpellSave
---@field on_save? string An effect for those who pass, perhaps with `for` and a duration.
---@field damage? string
---@field heal? string
---@field limit? string
---@field values table<string, string>
---@field forms { name: string, values: table<string, string> }[]

---@class SpellSave: CalledSave
---@field partial? boolean Passing it spares none of the damage.
---@field only_ends? boolean There is none against the casting.

---@class SpellbookOptions
---@field usual_level fun(grade: integer): integer
---@field amounts? table<string, Amount> Words that a modifier may have for its amount, besides fields.

local LISTS = { "tags", "opposes", "suppresses", "pauses", "immune", "blocks", "ends_on" }
local CASTING = { "lasts", "concentration", "attack", "on_save", "damage", "heal", "limit" }
local OTHERS = {
  "id",
  "name",
  "icon",
  "description",
  "like",
  "aliases",
  "common",
  "stacking",
  "level",
  "usual_level",
  "targets",
  "save",
  "modifiers",
  "implies",
  "values",
}
local OPERATORS = {
  ["+"] = { "add" },
  ["-"] = { "add" },
  ["*"] = { "multiply" },
  [">="] = { "at_least" },
  ["<="] = { "at_most" },
  ["="] = { "at_least", "at_most" },
}
local SAVE_WORDS = { half = "half", ["repeat"] = "repeats", partial = "partial", ends = "only_ends" }

---@param template string
---@param ... any
local function fail(template, ...)
  error(template:format(...), 0)
end

---@param cell any
---@return fun(): string
local function clauses(cell)
  return tostring(cell or ""):gmatch("[^;%s][^;]*")
end

--- Reads `bonus: 2; resist: fire 10`.
---@param cell any
---@return table<string, string>
---@return string? first
local function read_values(cell)
  local values, first = {}, nil
  for clause in clauses(cell) do
    local name, value = clause:match("^([%w_]+):%s*(.-)%s*$")
    values[name or fail('a value is written as NAME: VALUE, not "%s"', clause)] = value
    first = first or name
  end
  return values, first
end

---@param cell any
---@return SpellSave?
local function read_save(cell)
  local stat, rest = tostring(cell or ""):match("^(%a+)(.*)$")
  local save = stat and { stat = stat }
  for word in (rest or ""):gmatch("%a+") do
    save[SAVE_WORDS[word] or fail('a save takes half, partial, repeat or ends, not "%s"', word)] = true
  end
  return save
end

---@param operator string
---@param word string A number, a field, or one of `named`.
---@param named table<string, Amount>
---@return Amount
local function read_amount(operator, word, named)
  local number = tonumber(word)
  if number or named[word] then
    return number and operator == "-" and -number or number or named[word]
  end
  return function(effect)
    return operator == "-" and -math.abs(effect[word]) or effect[word]
  end
end

---@param forms string[]
---@param amount any
---@return fun(effect: EffectInstance, bearer: any): any
local function only_in(forms, amount)
  return function(effect, bearer)
    if table.find(forms, effect.form) then
      return type(amount) == "function" and amount(effect, bearer) or amount
    end
  end
end

--- Adds a row's modifiers, as in `attack, saves +2 morale; speed *0.5 by 5`, and what it implies.
---@param effect Values
---@param row Values
---@param named table<string, Amount>
---@param forms? string[] Those that alone have them.
local function add_workings(effect, row, named, forms)
  for clause in clauses(row.modifiers) do
    local stats, operator, word, rest = clause:match("^([%w_, ]-)%s*([-+*<>=]+)%s*([-%w_.]+)(.*)$")
    local keys = OPERATORS[operator] or fail('a modifier is written as STAT +2 TYPE, not "%s"', clause)
    local amount, multiple = read_amount(operator, word, named), tonumber(rest:match("by (%d+)") or "")
    for _, stat in ipairs(words.list(stats)) do
      for _, key in ipairs(keys) do
        table.insert(effect.modifiers, {
          stat = stat,
          [key] = forms and only_in(forms, amount) or amount,
          type = not multiple and rest:match("[%a_]+") or nil,
          round_to = multiple,
        })
      end
    end
  end
  for _, id in ipairs(words.list(row.implies)) do
    table.insert(effect.implies, forms and { effect = id, when = only_in(forms, true) } or id)
  end
end

---@param row Values
---@param options SpellbookOptions
---@return Casting
local function casting_of(row, options)
  local digit = tostring(row.level):match("^%d%f[%D]") or error("a spell needs a level from 0 to 9", 0)
  local grade = tonumber(digit) --[[@as integer]]
  local casting = {
    grade = grade,
    grades = {},
    usual_level = row.usual_level or options.usual_level(grade),
    targets = tostring(row.targets or 1),
    save = read_save(row.save),
    values = read_values(row.values),
    forms = {},
  }
  for class, own in tostring(row.level):gmatch("(%a+) (%d)") do
    casting.grades[class:lower()] = tonumber(own)
  end
  for _, column in ipairs(CASTING) do
    casting[column] = row[column] and tostring(row[column]) or nil
  end
  for _, form in ipairs(row.forms) do
    for _, name in ipairs(words.list(form.name)) do
      table.insert(casting.forms, { name = name, values = (read_values(form.values)) })
    end
  end
  return casting
end

--- The fields of a spell in one of its forms.
---@param casting Casting
---@param known Values
---@param roll? fun(dice: string): integer
---@return Values
function spellbook.fields(casting, known, roll)
  local written = table.clone(casting.values)
  for _, form in ipairs(casting.forms) do
    for name, text in pairs(form.values) do
      -- What only another form gives is blank in this one.
      written[name] = form.name == known.form and text or written[name] or ""
    end
  end
  local fields = scaling.fields(written, known, roll)
  fields.form = known.form
  return fields
end

--- What scaling goes by when there is no caster to ask.
---@param casting Casting
---@param form string?
---@return Values
function spellbook.usual(casting, form)
  local first = casting.forms[1]
  return { level = casting.usual_level, mod = 0, hp = 0, form = form or first and first.name }
end

--- The tags that follow from the other columns.
---@param effect Values
---@param casting Casting
local function add_tags(effect, casting)
  local save, is_defence = casting.save, false
  for _, kind in ipairs(defences.KINDS) do
    is_defence = is_defence or effect.fields[kind] ~= nil
  end
  local tags = effect.tags
  table.insert(tags, "spell")
  tags[#tags + 1] = is_defence and "defence" or nil
  tags[#tags + 1] = #casting.forms > 0 and "has_forms" or nil
  tags[#tags + 1] = casting.lasts == nil and "instant" or nil
  if save and (save.repeats or save.only_ends) then
    table.insert(tags, "save_ends")
    effect.fields.escape = save.stat
  end
end

---@param row Values
---@param options SpellbookOptions
---@return Effect
local function effect_of(row, options)
  local casting = casting_of(row, options)
  local usual, _, measure = spellbook.usual(casting), read_values(row.values)
  ---@type Values
  local effect = {
    id = row.id,
    name = row.name,
    icon = row.icon or "✨",
    description = row.description,
    like = row.like,
    -- So that `shak` or `blind` goes on meaning a condition, however many spells there are.
    gives_way = row.common ~= "yes",
    aliases = words.list(row.aliases),
    duration = casting.lasts and scaling.length(scaling.fill(casting.lasts, usual), scaling.average),
    -- Two forms are two spells, and neither should put the other to sleep.
    stacking = row.stacking or #casting.forms > 0 and "independent" or "strongest",
    fields = spellbook.fields(casting, usual),
    modifiers = {},
    implies = {},
    tags = {},
  }
  if effect.stacking == "strongest" and type(effect.fields[measure]) == "number" then
    effect.strongest_by = measure
  end
  for _, column in ipairs(LISTS) do
    effect[column] = row[column] and words.list(row[column]) or effect[column]
  end
  add_workings(effect, row, options.amounts or {})
  for _, form in ipairs(row.forms) do
    add_workings(effect, form, options.amounts or {}, words.list(form.name))
  end
  add_tags(effect, casting)
  -- Worked out once now, so that a slip shows as the sheet loads and not at the table.
  for _, text in ipairs({ casting.targets, casting.damage or "", casting.heal or "", casting.limit or "" }) do
    scaling.fill(text, usual)
  end
  effect.fields.casting = casting
  return effect
end

---@param row Values
local function check_columns(row)
  for column in pairs(row) do
    if not (table.find(LISTS, column) or table.find(CASTING, column) or table.find(OTHERS, column)) then
      fail('there is no column "%s"', column)
    end
  end
end

--- Joins each spell with the rows of its forms, and with the earlier row that it is `like`.
---@param rows Values[]
---@param numbers integer[]
---@return Values[]
local function gathered(rows, numbers)
  local spells, by_id = {}, {}
  for position, row in ipairs(rows) do
    check_columns(row)
    local last, model = spells[#spells], by_id[row.like]
    if row.id then
      local spell = table.clone(model or { forms = {} })
      spell.aliases, spell.usual_level, spell.common = nil, nil, nil
      for column, cell in pairs(row) do
        spell[column] = cell
      end
      spell.like, spell.number, spell.forms = (model or row).like, numbers[position], table.clone(spell.forms)
      by_id[row.id] = spell
      table.insert(spells, spell)
    elseif last and row.name then
      table.insert(last.forms, row)
    else
      fail("row %d needs an id, or as a form of the spell above it a name", numbers[position])
    end
  end
  return spells
end

--- What a file in `effects/` returns for a sheet.
---@param options SpellbookOptions
---@param rows Values[] This and the next are what `require` gives for the sheet.
---@param numbers integer[]
---@return Effect[]
function spellbook.read(options, rows, numbers)
  local effects = {}
  for position, row in ipairs(gathered(rows, numbers)) do
    local is_read, effect = pcall(effect_of, row, options)
    effects[position] = is_read and effect or fail("row %d of the spells, %s: %s", row.number, row.id, effect)
  end
  return effects
end

return spellbook
