-- Advantage, disadvantage, automatic failure and automatic critical hits, with their reasons.
--
-- An effect gives one through the field of that name, which lists rolls: `disadvantage = "attacks dex_saves"`.
-- A roll goes by several words, from the widest to the narrowest, and any of them will do.
local abilities = require("srd5.lib.abilities")
local exhaustion = require("srd5.lib.exhaustion")
local secrets = require("core.lib.secrets")
local words = require("tracker.lib.words")

local edges = {}

edges.KINDS = { "advantage", "disadvantage", "fails", "critical" }

--- For a command that rolls: what the table knows and the tracker does not.
---@type Argument
edges.WITH = {
  name = "edge",
  type = "choice",
  keyword = "with",
  optional = true,
  choices = { "advantage", "disadvantage", "both" },
  description = "advantage, disadvantage or both, for a reason that is no effect",
}

---@type Argument
edges.IGNORING = {
  name = "ignored",
  type = "effect",
  keyword = "ignoring",
  optional = true,
  improvised = true,
  description = "An effect that does not count this time, such as frightened",
}

--- Before a reason that lies with the other side.
edges.OF_TARGET = "target "

-- translate: keywords
local ROLLS = {
  "attacks",
  "attackers",
  "near_attackers",
  "far_attackers",
  "saves",
  "death_saves",
  "poison_saves",
  "concentration",
  "checks",
  "sight_checks",
  "hearing_checks",
  "initiative",
}

--- Each list holds reasons.
---@class Edges
---@field advantage string[]
---@field disadvantage string[]
---@field fails string[]
---@field critical string[]
---@field ignored? string The name of an effect that does not count.

---@param args? Values Those of a command that has `edges.WITH` and `edges.IGNORING`.
---@return Edges
function edges.new(args)
  args = args or {}
  return {
    advantage = { (args.edge == "advantage" or args.edge == "both") and "called" or nil },
    disadvantage = { (args.edge == "disadvantage" or args.edge == "both") and "called" or nil },
    fails = {},
    critical = {},
    ignored = args.ignored and args.ignored.name,
  }
end

---@param list any[]
---@param wanted any
---@return boolean
local function contains(list, wanted)
  for _, entry in ipairs(list) do
    if entry == wanted then
      return true
    end
  end
  return false
end

---@param listed any The value of a field.
---@param rolls string[]
---@return boolean
local function covers(listed, rolls)
  for word in (type(listed) == "string" and listed or ""):gmatch("[%w_]+") do
    if contains(rolls, word) then
      return true
    end
  end
  return false
end

--- Adds what a character's effects say of a roll.
---@param found Edges
---@param character Character
---@param rolls string[] The words that the roll goes by.
---@param prefix? string Comes before each reason.
---@return Edges found
function edges.gather(found, character, rolls, prefix)
  for _, effect in ipairs(character:effects()) do
    -- Immunity suspends what was there before it, as petrification does a poison.
    if not effect.dormant and effect.name ~= found.ignored and not character:is_immune(effect.definition) then
      local fields, reason =
        effect.fields, (prefix or "") .. (effect.secret and secrets.UNKNOWN or effect.name)
      if effect.definition.id == "srd5:exhaustion" then
        fields = { disadvantage = exhaustion.hampers(character) }
      end
      for _, kind in ipairs(edges.KINDS) do
        if covers(fields[kind], rolls) and not contains(found[kind], reason) then
          table.insert(found[kind], reason)
        end
      end
    end
  end
  return found
end

--- Reasons are kept in English, so that two can be compared. This words them for the reader.
---@param reasons Template[]
---@return Template[]
function edges.worded(reasons)
  local worded = {}
  for position, reason in ipairs(reasons) do
    local theirs = type(reason) == "string" and reason:match("^" .. edges.OF_TARGET .. "(.+)$")
    worded[position] = theirs and game.text("target {effect}", { effect = game.term(theirs) })
      or type(reason) == "string" and game.term(reason)
      or reason
  end
  return worded
end

--- One of each cancels any number of the other.
---@param found Edges
---@return string dice
---@return Text reasons In brackets after a space, or empty.
function edges.resolve(found)
  local has_advantage, has_disadvantage = #found.advantage > 0, #found.disadvantage > 0
  local values =
    { advantage = edges.worded(found.advantage), disadvantage = edges.worded(found.disadvantage) }
  if has_advantage and has_disadvantage then
    return "d20", game.text(" (advantage: {advantage}; disadvantage: {disadvantage}; they cancel)", values)
  elseif has_advantage then
    return "2d20kh1", game.text(" (advantage: {advantage})", values)
  elseif has_disadvantage then
    return "2d20kl1", game.text(" (disadvantage: {disadvantage})", values)
  end
  return "d20", game.text("")
end

--- Every word that a roll goes by.
---@return string[]
local function vocabulary()
  local known = table.clone(ROLLS)
  for _, ability in ipairs(abilities.KEYS) do
    table.insert(known, ability .. "_saves")
    table.insert(known, ability .. "_checks")
  end
  for _, skill in ipairs(abilities.tagged("skill")) do
    table.insert(known, skill.key)
  end
  return known
end

--- Takes pairs such as `advantage=attacks,saves` out of a command's, and refuses a roll that is none.
---@param given Values
---@return table<string, string> fields One for each kind.
function edges.take_fields(given)
  local fields, known = {}, vocabulary()
  for _, kind in ipairs(edges.KINDS) do
    fields[kind], given[kind] = words.in_english(tostring(given[kind] or ""):lower(), known), nil
    for word in fields[kind]:gmatch("[^,%s]+") do
      if not contains(known, word) then
        game.refuse(
          '{kind} takes rolls such as attacks, attackers or dex_saves, and not "{word}".{hint}',
          { kind = kind, word = word, hint = game.suggestion(word, known) }
        )
      end
    end
  end
  return fields
end

return edges
