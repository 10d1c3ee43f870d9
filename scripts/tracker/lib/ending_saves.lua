-- The saves that end effects.
local marks = require("tracker.lib.marks")
local report = require("tracker.lib.report")
local threats = require("tracker.lib.threats")

local ending_saves = {}

---@alias Chance { save: CalledSave, effects: EffectInstance[] }

--- The effects that a save can end. Those of one spell, with the same save, share a roll.
---@param character Character
---@return Chance[]
local function chances_of(character)
  local chances, by_key = {}, {}
  for _, effect in ipairs(character:effects()) do
    local save = marks.of(effect).save
    if save then
      local key = table.concat({ (effect.parent or effect).id, save.stat, save.dc }, " ")
      if by_key[key] == nil then
        by_key[key] = { save = save, effects = {} }
        table.insert(chances, by_key[key])
      end
      table.insert(by_key[key].effects, effect)
    end
  end
  return chances
end

---@param list EffectInstance[]
---@return EffectInstance[]
local function remaining(list)
  local found = {}
  for _, effect in ipairs(list) do
    found[#found + 1] = effect.exists and effect or nil
  end
  return found
end

---@param character Character
---@param save CalledSave
---@param held EffectInstance[]
local function try(character, save, held)
  local lines, first = {}, held[1]
  local passed = threats.save(character, save, {
    purpose = game.text("to end {effects}", { effects = game.join(held, " and ") }),
    effect = first.definition,
    is_ongoing = true,
    is_spell = first.definition.tags.spell or marks.of(first).level ~= nil,
  }, lines)
  for _, effect in ipairs(passed and held or {}) do
    table.insert(lines, report.ended(effect))
  end
  report.send(lines)
  for _, effect in ipairs(passed and held or {}) do
    if effect.exists then
      effect:remove()
    end
  end
end

--- Rolls each of them once, and returns whether there was any.
---@param character Character
---@return boolean
function ending_saves.roll(character)
  local chances = chances_of(character)
  for _, chance in ipairs(chances) do
    -- An earlier save may have taken these with it.
    local held = remaining(chance.effects)
    if #held > 0 then
      try(character, chance.save, held)
    end
  end
  return #chances > 0
end

return ending_saves
