-- Saving throws.
local counters = require("tracker.lib.counters")
local d20 = require("srd5.lib.d20")
local edges = require("srd5.lib.edges")
local threats = require("tracker.lib.threats")
local words = require("tracker.lib.words")

local saves = {}

local LEGENDARY_RESISTANCE = "Legendary Resistance"

---@class SavingThrow
---@field ability string
---@field dc? number

--- The ability that a save goes by, or a refusal.
---@param stat Definition
---@return string
function saves.ability_of(stat)
  if not stat.tags.ability and not stat.tags.save then
    game.refuse("A save is one of str, dex, con, int, wis and cha.")
  end
  return stat.fields.ability
end

--- The ability that a word means, or a refusal.
---@param ctx Context
---@param word string?
---@return string
function saves.read_ability(ctx, word)
  if word == nil then
    game.refuse('A save is an ability and then a DC, as in "wis 14" or "wis 14 repeat".')
  end
  return saves.ability_of(ctx:read("stat", word))
end

--- Reads `wis 14` or `Wisdom DC 14 repeat`, or refuses.
---@param ctx Context
---@param text string
---@return SavingThrow
---@return boolean repeats
function saves.read(ctx, text)
  local save = threats.read_save(ctx, text)
  return { ability = save.stat, dc = save.dc }, save.repeats == true
end

---@param ability string
---@return Definition
function saves.stat(ability)
  return game.definition("stat", ability .. "_save")
end

---@class SaveOptions
---@field purpose? Text Follows the save's name, as in `to end Stunned`.
---@field roll? string One more word that the roll goes by.
---@field edges? Edges Those that it has already.
---@field add? string|number

---@param character Character
---@param save SavingThrow
---@param options SaveOptions
---@return boolean passed
---@return ReportLine
function saves.roll(character, save, options)
  local stat = saves.stat(save.ability)
  local rolls = { "saves", save.ability .. "_saves", options.roll }
  local values = { save = stat, purpose = options.purpose }
  local passed, line = d20.test(character, {
    title = game.text(options.purpose and "{save} {purpose}" or "{save}", values),
    bonus = character:stat(stat),
    edges = edges.gather(options.edges or edges.new(), character, rolls),
    dc = save.dc,
    stats = { "saves", stat.key },
    add = options.add,
  })
  return passed, line
end

--- Whether a creature spends a Legendary Resistance on a save that it has failed.
---@param character Character
---@param threat Threat
---@return boolean
local function is_worth_resisting(character, threat)
  local counter, policy =
    words.find(counters.kept:all(character), LEGENDARY_RESISTANCE), settings.legendary_resistance
  return counter ~= nil
    and counter.left > 0
    and (policy == "always" or policy == "effects" and not threat.is_damage)
end

--- The ruleset's `save`, with what counts only against a threat.
---@param character Character
---@param save CalledSave
---@param threat Threat
---@param lines Lines
---@return boolean
function saves.against(character, save, threat, lines)
  local found, effect = edges.new({ edge = save.edge }), threat.effect
  local is_resistant = threat.is_spell and character:stat("magic_resistance") > 0
  local is_poison = effect and (effect.tags.poison or effect.id == "srd5:poisoned")
  found.advantage[#found.advantage + 1] = is_resistant and "Magic Resistance" or nil
  local passed, line = saves.roll(
    character,
    { ability = save.stat, dc = save.dc },
    { purpose = threat.purpose, edges = found, roll = is_poison and "poison_saves" or nil }
  )
  table.insert(lines, line)
  if not passed and is_worth_resisting(character, threat) then
    table.insert(lines, game.text("{name} chooses to succeed instead.", { name = character }))
    table.insert(lines, counters.spend(character, LEGENDARY_RESISTANCE, 1))
    return true
  end
  return passed
end

return saves
