-- A character as a plain table, and back. This is what an importer, a library or a bestiary writes.
local counters = require("tracker.lib.counters")
local defences = require("tracker.lib.defences")
local effects = require("core.lib.effects")
local powers = require("tracker.lib.powers")
local roster = require("tracker.lib.roster")
local routines = require("tracker.lib.routines")
local ruleset = require("tracker.lib.ruleset")
local terms = require("tracker.lib.terms")
local weapons = require("tracker.lib.weapons")

local sheets = {}

local MOST_NOTES = 40

--- Every key is optional. It holds no handles, so it can be stored and outlive its character.
---@class Sheet: Profile
---@field stats? table<string, number> Bases, by id.
---@field totals? table<string, number> Figures as printed, such as saves and skills, by bare id. The ruleset fits their bases.
---@field defences? table<string, string|number>
---@field counters? Counter[]
---@field powers? Power[]
---@field weapons? WeaponSpec[]
---@field items? KeptItem[]
---@field routine? string
---@field innate? string[] The ids of effects that it has by nature. Clearing its effects leaves them.
---@field notes? string[] What no rule acts on.

---@class KeptItem
---@field id string
---@field name string
---@field count integer
---@field equipped boolean
---@field fields Values
---@field stats table<string, number>
---@field effects { id: string, fields: Values }[] Those that last for ever.

---@param character Character
---@return string[]
function sheets.notes(character)
  return character.data.notes or {}
end

--- A note for its reader. An importer words the topic, and some of the entries, itself.
---@param note string
---@return Template
function sheets.worded_note(note)
  local topic, entries = note:match("^(.-): (.*)$")
  if topic == nil then
    return note
  end
  return game.join({ game.term(topic), game.join(terms.each(entries:split("; ")), "; ") }, ": ")
end

--- Adds the notes that it does not have yet. An empty one clears those before it.
---@param character Character
---@param added string[]
function sheets.note(character, added)
  local notes = table.clone(sheets.notes(character))
  for _, note in ipairs(added) do
    if note == "" then
      notes = {}
    elseif not table.find(notes, note) then
      table.insert(notes, note)
    end
  end
  if #notes > MOST_NOTES then
    game.refuse("A sheet has room for {most} notes. note=none clears them.", { most = MOST_NOTES })
  end
  character.data.notes = #notes > 0 and notes or nil
end

--- Puts on those of its innate effects that it lacks.
---@param character Character
function sheets.restore_innate(character)
  for _, id in ipairs(character.data.innate or {}) do
    if not character:has(id) then
      character:apply(id)
    end
  end
end

--- A stat with its value. What is added to a roll has its sign.
---@param character Character
---@param stat Definition
---@return Text
function sheets.figure(character, stat)
  local value = character:stat(stat)
  return game.text(
    stat.tags.rolled and value >= 0 and "{stat} +{value}" or "{stat} {value}",
    { stat = stat, value = value }
  )
end

--- Only what differs from the definition, and means the same at another table.
---@param instance ItemInstance|EffectInstance
---@return Values
local function own_fields(instance)
  local fields = {}
  for key, value in pairs(instance.fields) do
    if type(value) ~= "userdata" and type(value) ~= "table" and value ~= instance.definition.fields[key] then
      fields[key] = value
    end
  end
  return fields
end

---@param item ItemInstance
---@return KeptItem
local function read_item(item)
  local kept = {
    id = item.definition.id,
    name = item.name,
    count = item.count,
    equipped = item.equipped,
    fields = own_fields(item),
    stats = {},
    effects = {},
  }
  for _, stat in pairs(weapons.gear_stats()) do
    kept.stats[stat.id] = item:base(stat)
  end
  for _, effect in ipairs(effects.known(effects.stored(item))) do
    if effect.remaining.unit == "forever" and effect.definition.id ~= "tracker:improvised" then
      table.insert(kept.effects, { id = effect.definition.id, fields = own_fields(effect) })
    end
  end
  return kept
end

---@param character Character
---@param kept KeptItem
local function write_item(character, kept)
  local item = weapons.item_called(character, kept.name)
  if item == nil or item.definition.id ~= kept.id then
    item = character:give(kept.id, kept.count, { name = kept.name })
  end
  for key, value in pairs(kept.fields) do
    item[key] = value
  end
  for stat, value in pairs(kept.stats) do
    item:set_base(stat, value)
  end
  for _, effect in ipairs(kept.effects) do
    if not item:has(effect.id) then
      item:apply(effect.id, { fields = effect.fields })
    end
  end
  if kept.equipped and not item.equipped then
    item:equip()
  end
end

--- All that lasts of a character: not its wounds, its effects or what it has spent.
---@param character Character
---@return Sheet
function sheets.read(character)
  local sheet = {
    class = roster.profile(character).class,
    stats = {},
    defences = defences.own(character),
    counters = {},
    powers = powers.kept:all(character),
    items = {},
    routine = routines.of(character),
    innate = character.data.innate,
    notes = sheets.notes(character),
  }
  for _, stat in ipairs(game.definitions("stat")) do
    sheet.stats[stat.id] = not stat.is_pool and character:base(stat) or nil
  end
  for position, counter in ipairs(counters.kept:all(character)) do
    sheet.counters[position] = table.clone(counter)
    sheet.counters[position].left = nil
  end
  for _, item in ipairs(character:items()) do
    sheet.items[#sheet.items + 1] = not item.definition.missing and read_item(item) or nil
  end
  return sheet
end

--- Lays a sheet over a character. What it leaves out stays, and so do effects and what has been spent.
--- A handler of `tracker:written` gets the character afterwards.
---@param character Character
---@param sheet Sheet
function sheets.write(character, sheet)
  roster.describe(character, sheet)
  for stat, value in pairs(sheet.stats or {}) do
    character:set_base(stat, value)
  end
  if sheet.totals then
    ruleset.current().fit(character, sheet.totals)
  end
  if sheet.defences then
    defences.set(character, sheet.defences)
  end
  for _, counter in ipairs(sheet.counters or {}) do
    counters.set(character, counter)
  end
  for _, power in ipairs(sheet.powers or {}) do
    powers.set(character, power)
  end
  for _, item in ipairs(sheet.items or {}) do
    write_item(character, item)
  end
  for _, weapon in ipairs(sheet.weapons or {}) do
    weapons.set(character, weapon)
  end
  if sheet.routine then
    routines.set(character, sheet.routine)
  end
  if sheet.innate and #sheet.innate > 0 then
    character.data.innate = sheet.innate
    sheets.restore_innate(character)
  end
  if sheet.notes then
    sheets.note(character, sheet.notes)
  end
  game.emit("tracker:written", character)
end

--- Runs a change of the sheet, and then moves HP as far as max HP has moved, so that wounds stay as deep.
---@param character Character
---@param change fun()
function sheets.keeping_wounds(character, change)
  local wounds = character:stat("max_hp") - character.hp
  change()
  if character.alive then
    character.hp = character:stat("max_hp") - wounds
  end
end

--- Makes a character from a sheet, unhurt unless `newcomer` gives HP.
---@param ctx Context
---@param name string
---@param sheet Sheet
---@param newcomer? Newcomer Its stats count ahead of the sheet's.
---@return Character
function sheets.create(ctx, name, sheet, newcomer)
  local rest, made = table.clone(sheet), table.clone(newcomer or {})
  rest.stats, made.stats = nil, table.clone(sheet.stats or {})
  made.stats["core:max_hp"] = made.hp or made.stats["core:max_hp"]
  for stat, value in pairs(newcomer and newcomer.stats or {}) do
    made.stats[stat] = value
  end
  rest.class = made.class or rest.class
  local character = roster.create(ctx, name, made)
  sheets.write(character, rest)
  return character
end

return sheets
