-- What a character resists, ignores or heals. One notation serves chat, effects and importers:
-- `dr = "10/magic and silver"`, `resist = "fire 10, cold"`, `regeneration = "5/fire or acid"`.
local damage_types = require("tracker.lib.damage_types")
local effects = require("core.lib.effects")
local secrets = require("core.lib.secrets")
local terms = require("tracker.lib.terms")
local words = require("tracker.lib.words")

local defences = {}

-- translate: all
defences.KINDS = { "dr", "resist", "immune", "vulnerable", "fast_healing", "regeneration" }

local NAMES = {
  dr = "DR {text}",
  resist = "resistance to {text}",
  immune = "immunity to {text}",
  vulnerable = "vulnerability to {text}",
  fast_healing = "fast healing {text}",
  regeneration = "regeneration {text}",
}

-- translate: all
local EXAMPLES = {
  dr = 'dr=5/magic or dr="10/silver and good"',
  resist = 'resist=fire, resist="fire 10, cold 5" or resist=physical/magic',
  immune = "immune=fire,poison",
  vulnerable = "vulnerable=cold",
  fast_healing = "fast_healing=2",
  regeneration = "regeneration=5/fire,acid",
}

local HEALS = { fast_healing = true, regeneration = true }

---@class Defence
---@field kind string
---@field text string As it was written.
---@field against string A type of damage, `all`, or for an immunity an effect or a tag.
---@field amount? integer A resistance without one halves.
---@field stopped? integer How much of that the present hit has used.
---@field effect? EffectInstance What gives it, unless it is the character's own.
---@field unless string[][] Damage with every word of one of these gets past it, or stops the healing.

---@param kind string
---@param text string
---@return Defence
local function parse(kind, text)
  local head, bypass = text:lower():match("^([^/]*)/?(.*)$")
  local unless = {}
  for option in bypass:gsub("%f[%a]or%f[%A]", "|"):gsub("—", ""):gsub("–", ""):gmatch("[^|,]+") do
    unless[#unless + 1] = option:find("%a") and damage_types.read(option) or nil
  end
  local against = table.concat(damage_types.read((head:gsub("[%d:]", " "):gsub("-", " "))), "_")
  return {
    kind = kind,
    text = text,
    against = kind == "dr" and against == "" and "physical" or against,
    amount = tonumber(head:match("%d+") or ""),
    unless = unless,
  }
end

---@param kind string
---@param text any
---@return Defence[]
local function parse_all(kind, text)
  local found = {}
  if text ~= nil and text ~= "" then
    for _, entry in ipairs(HEALS[kind] and { tostring(text) } or words.list(text)) do
      table.insert(found, parse(kind, entry))
    end
  end
  return found
end

--- A character's own, as they were set.
---@param character Character
---@return table<string, string>
function defences.own(character)
  return character.data.defences or {}
end

--- Replaces those of the kinds that are given. `none` takes a kind away.
---@param character Character
---@param given table<string, string|number>
function defences.set(character, given)
  local own = table.clone(defences.own(character))
  for kind, text in pairs(given) do
    assert(NAMES[kind], "no such kind of defence")
    own[kind] = not words.is_none(text) and tostring(text) or nil
  end
  character.data.defences = next(own) and own or nil
end

--- Its own, and those in the fields of its effects that are tagged `defence`.
---@param character Character
---@param known_only? boolean Leaves out those of secret effects.
---@return Defence[]
function defences.of(character, known_only)
  local found = {}
  ---@param texts Values
  ---@param effect EffectInstance?
  local function add(texts, effect)
    for _, kind in ipairs(defences.KINDS) do
      for _, defence in ipairs(parse_all(kind, texts[kind])) do
        defence.effect = effect
        table.insert(found, defence)
      end
    end
  end
  add(defences.own(character))
  for _, effect in ipairs(effects.known(character:effects("defence"), not known_only)) do
    add(effect.dormant and {} or effect.fields, effect)
  end
  return found
end

--- Whether it has an immunity by this word, such as `critical`.
---@param character Character
---@param word string
---@return boolean
function defences.is_immune(character, word)
  for _, defence in ipairs(defences.of(character)) do
    if defence.kind == "immune" and defence.against == word then
      return true
    end
  end
  return false
end

---@param defence Defence
---@return Text
function defences.name(defence)
  local name = game.text(NAMES[defence.kind], { text = terms.within(defence.text) })
  return defence.effect and defence.effect.secret and game.secret(name, game.text(secrets.UNKNOWN)) or name
end

--- How much of what a defence would stop it can. An effect with a `capacity` stops that much in all.
---@param defence Defence
---@param stopped integer
---@return integer
function defences.wear(defence, stopped)
  local effect = defence.effect
  if effect and effect.exists and type(effect.fields.capacity) == "number" then
    stopped = math.clamp(math.floor(effect.capacity), 0, stopped)
    effect.capacity = effect.capacity - stopped
  end
  return stopped
end

--- Whether damage of these types gets past a defence, or stops its healing.
---@param defence Defence
---@param types table<string, boolean>
---@return boolean
function defences.is_overcome(defence, types)
  for _, needed in ipairs(defence.unless) do
    local has_all = true
    for _, word in ipairs(needed) do
      has_all = has_all and types[word] == true
    end
    if has_all then
      return true
    end
  end
  return false
end

---@param definition Definition
---@param word string
---@return boolean
local function goes_by(definition, word)
  return definition.tags[word]
    or definition.tags["as_" .. word]
    or game.fold(word) == game.fold(definition.key)
    or game.fold(word) == game.fold(definition.name)
end

--- Whether an effect cannot land on it. A spell that only brings on a condition goes by that too.
---@param character Character
---@param definition Definition
---@return boolean
function defences.repels(character, definition)
  local brought = definition.tags.spell and #definition.implies == 1 and definition.implies[1]
  for _, defence in ipairs(defences.of(character)) do
    local word = defence.kind == "immune" and defence.against
    if
      word and (goes_by(definition, word) or brought and goes_by(game.definition("effect", brought), word))
    then
      return true
    end
  end
  return false
end

---@param word string
local function check_immunity(word)
  local known = table.clone(damage_types.BARE)
  for _, definition in ipairs(game.definitions("effect")) do
    if goes_by(definition, word) then
      return
    end
    table.insert(known, definition.key)
  end
  game.refuse(
    '"{word}" is no type of damage, no effect and no tag of one.{hint}',
    { word = word, hint = game.suggestion(word, known) }
  )
end

--- A typed defence as it is stored: with its types, and the effects of an immunity, in English.
---@param kind string
---@param typed string|number
---@return string
function defences.in_english(kind, typed)
  local text = words.meant(damage_types.in_english(tostring(typed)), { "none" })
  return (
    text:gsub("[^,%s][^,]*", function(entry)
      local may_be_effect = kind == "immune" and not damage_types.family(entry)
      return may_be_effect and words.meant(entry, words.names(game.definitions("effect"))) or nil
    end)
  )
end

--- Refuses what somebody has typed, unless all of it will do something.
---@param kind string
---@param text string|number
function defences.check(kind, text)
  for _, defence in ipairs(words.is_none(text) and {} or parse_all(kind, text)) do
    local against, is_numeric = defence.against, kind == "dr" or HEALS[kind]
    local is_whole = is_numeric and defence.amount and not defence.text:find("^[^/]*[^%d%s/]")
      or not is_numeric and against ~= "" and (kind == "resist" or defence.amount == nil)
    if not is_whole then
      game.refuse(
        '"{text}" is not how {kind} is written. Try {example}.',
        { text = defence.text, kind = kind, example = game.term(EXAMPLES[kind]) }
      )
    elseif kind == "immune" and against ~= "all" and not damage_types.family(against) then
      check_immunity(against)
    elseif not is_numeric and against ~= "all" then
      damage_types.check(against)
    end
    for _, needed in ipairs(defence.unless) do
      for _, word in ipairs(needed) do
        damage_types.check(word)
      end
    end
  end
end

return defences
