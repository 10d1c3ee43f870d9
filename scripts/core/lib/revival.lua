-- Undoing a death. Things are only ever moved back and never made, so nothing can be there twice.
local effects = require("core.lib.effects")

local revival = {}

-- A record's data has room for about this many of each.
local MOST_REMEMBERED = 200

--- What ticks may be what killed it, and would again.
---@param effect EffectInstance
---@return boolean
local function comes_back(effect)
  local definition = effect.definition
  return not definition.missing
    and not (definition.ticks or definition.tags.downed or definition.tags.passing)
    and not (effect.parent or effect.name ~= definition.name or effect.remaining.unit == "turn")
end

---@param effect EffectInstance
---@return Values
local function note_of(effect)
  local fields, left = {}, effect.remaining
  for name, value in pairs(effect.fields) do
    if type(value) ~= "table" and value ~= effect.definition.fields[name] then
      fields[name] = value
    end
  end
  local duration = left.unit == "forever" and "forever" or { unit = left.unit, amount = left.amount }
  return { id = effect.definition.id, left = duration, fields = fields, secret = effect.secret }
end

--- Call it as a character dies, while it still has everything.
---@param character Character
function revival.remember(character)
  local last = { place = character.place, effects = {}, items = {} }
  for _, effect in ipairs(effects.stored(character)) do
    last.effects[#last.effects + 1] = #last.effects < MOST_REMEMBERED
        and comes_back(effect)
        and note_of(effect)
      or nil
  end
  for _, item in ipairs(character:items()) do
    local own =
      { item = item, id = item.definition.id, name = item.name, count = item.count, equipped = item.equipped }
    last.items[#last.items + 1] = #last.items < MOST_REMEMBERED and own or nil
  end
  character.data.last_life = last
end

---@param item ItemInstance
---@return boolean
local function is_carried(item)
  local holder = item.holder
  while holder.kind == "item" do
    holder = holder.holder
  end
  return holder.kind == "character"
end

--- The stack itself, wherever it lies, or else one like it that it has merged with on the ground.
---@param character Character
---@param had Values
---@return ItemInstance?
local function find(character, had)
  if had.item and (had.item.holder == character or not is_carried(had.item)) then
    return had.item
  end
  for _, item in ipairs(had.item and {} or character.place:items()) do
    if item.definition.id == had.id and item.name == had.name then
      return item
    end
  end
end

---@param character Character
---@param items Values[]
---@return Text[] missing
local function take_back(character, items)
  local missing = {}
  for _, had in ipairs(items) do
    local item = find(character, had)
    local count = item and math.min(item.count, had.count) or 0
    item = item and item:move(character, count)
    if item and had.equipped then
      item:equip()
    end
    if count < had.count then
      local values = { name = game.term(had.name), count = had.count - count }
      table.insert(missing, game.text("{name} ×{count}", values))
    end
  end
  return missing
end

---@param character Character
---@param notes Values[]
local function apply_again(character, notes)
  local outlasted = {}
  for _, effect in ipairs(effects.stored(character)) do
    outlasted[effect.definition.id] = true
  end
  for _, note in ipairs(notes) do
    -- The rules may have changed since, and what no longer applies is no reason to stay dead.
    if not outlasted[note.id] then
      pcall(
        character.apply,
        character,
        note.id,
        { duration = note.left, fields = note.fields, secret = note.secret }
      )
    end
  end
end

--- Brings a character back where it died, with its lasting effects and what is left of its things.
---@param character Character
---@param hp? integer By default, all.
---@return Text[] missing What others have taken, or is gone.
function revival.restore(character, hp)
  local last, namesake = character.data.last_life or {}, game.find(character.name)
  if namesake and character.player then
    game.refuse(
      "Somebody who is alive is called {name} now. /rename one of them first.",
      { name = character }
    )
  end
  local is_among_dead = (character.place.definition or {}).for_dead
  character:move(last.place or is_among_dead and game.place() or character.place)
  character:revive(hp or math.max(1, character:stat("max_hp")))
  apply_again(character, last.effects or {})
  local missing = take_back(character, last.items or {})
  character.data.last_life = nil
  game.emit("core:restored", character)
  character.hp = hp or character:stat("max_hp")
  return missing
end

return revival
