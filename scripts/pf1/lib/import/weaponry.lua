-- Makes weapons that attack and wound as printed, and that Str and effects move as the rules say.
local abilities = require("pf1.lib.abilities")
local arsenal = require("pf1.lib.import.arsenal")
local attacks = require("pf1.lib.attacks")
local drafts = require("tracker.lib.import.drafts")
local harms = require("pf1.lib.import.harms")
local printed = require("tracker.lib.import.printed")
local specials = require("pf1.lib.import.specials")
local swings = require("pf1.lib.swings")

local weaponry = {}

local ITERATIVE_PENALTY = -5
local ALIGNMENTS = { "chaotic", "evil", "good", "lawful" }

--- What the creature's own nature makes a weapon count as.
---@param draft Draft
---@param block StatBlock
---@param attack PrintedAttack
---@param is_natural boolean
---@return string[]
local function qualities_of(draft, block, attack, is_natural)
  local found = arsenal.qualities(attack.name:lower())
  for _, alignment in ipairs(ALIGNMENTS) do
    found[#found + 1] = block.kinds[alignment] and not table.find(found, alignment) and alignment or nil
  end
  for _, word in ipairs(is_natural and { "magic", "epic" } or {}) do
    found[#found + 1] = printed.has_word(tostring(draft.sheet.defences.dr or ""), word) and word or nil
  end
  return found
end

--- Takes the threat range and the multiplier out of the damage.
---@param spec WeaponSpec
---@param text string
---@return string
local function take_critical(spec, text)
  spec.threat, spec.multiplier =
    tonumber(text:match("(1%d) ?%- ?20") or "20"), tonumber(text:match("[/, ]x ?([2-6])") or "2")
  return (text:gsub("[/,] ?1%d ?%- ?20", ""):gsub("[/, ] ?x ?[2-6]", ""):gsub("/20%f[%D]", ""))
end

--- How it is held. Where the name does not say, the share of Str in its damage does.
---@param spec WeaponSpec
---@param traits table<string, boolean>
---@param str integer
---@param bonus integer Its damage bonus without its enhancement.
---@param place { is_first: boolean, has_free_hand: boolean, is_lesser: boolean }
local function choose_grip(spec, traits, str, bonus, place)
  local is_half = str > 0 and bonus == math.floor(str / 2)
  local is_more = str > 1 and bonus == math.floor(str * 1.5)
  if spec.ranged then
    spec.thrown = traits.thrown
      or traits.natural
      or spec.name:lower():find("composite") ~= nil
      or str ~= 0 and bonus == str
    spec.two_handed = is_more and spec.name:lower():find("rock") ~= nil
  elseif spec.natural then
    spec.secondary, spec.two_handed = is_half or place.is_lesser and bonus <= math.max(str, 0) / 2, is_more
  else
    spec.off_hand = not place.is_first and is_half
    -- One point more than Str is as likely a feat's doing as a second hand's.
    local is_whole_str = str > 1 and bonus == str
    spec.two_handed = traits.two_handed and not is_whole_str and not spec.off_hand
      or is_more and bonus - str > 1 and place.has_free_hand and not traits.light
  end
end

--- The penalties of its attacks, unless the base attack gives just those.
---@param spec WeaponSpec
---@param attack PrintedAttack
---@param bab number
---@return string
local function sequence_of(spec, attack, bab)
  local penalties = {}
  local is_usual = #attack.bonuses == swings.by_base_attack(bab)
    and spec.times == 1
    and not (spec.natural or spec.off_hand or spec.touch)
  for position, bonus in ipairs(attack.bonuses) do
    penalties[position] = bonus - attack.bonus
    is_usual = is_usual and penalties[position] == (position - 1) * ITERATIVE_PENALTY
  end
  return #penalties > 1 and not is_usual and table.concat(penalties, "/") or ""
end

--- Gives it the riders that the rules know, and keeps the others as notes.
---@param draft Draft
---@param spec WeaponSpec
---@param words string[]
local function add_riders(draft, spec, words)
  local riders = {}
  for _, word in ipairs(words) do
    local rider = specials.rider(draft, word)
    riders[#riders + 1] = rider
    if rider == nil then
      draft:leave(spec.name, word)
    end
  end
  spec.rider = table.concat(riders, ", ")
end

--- Sets its dice. Returns the number that is added to them, and what else a hit does.
---@param spec WeaponSpec
---@param text string
---@param types string? Those that go with its name.
---@param qualities string[]
---@return integer
---@return string[]
local function set_dice(spec, text, types, qualities)
  local pieces = harms.pieces(take_critical(spec, text:lower()))
  local harm, bonus, others = harms.read(pieces[1] or ""), 0, nil
  spec.dice = ""
  if harm then
    table.remove(pieces, 1)
    local is_special = harms.is(harm, "energy") or harms.is(harm, "score")
    if #harm.dice > 0 and not harms.is(harm, "score") then
      bonus, harm.flat = harm.flat, 0
    end
    spec.nonlethal = table.find(harm.types, "nonlethal") ~= nil
    if not is_special and (types or not spec.touch) then
      table.insert(harm.types, 1, not harms.is(harm, "weapon") and (types or "physical") or "")
      table.move(qualities, 1, #qualities, #harm.types + 1, harm.types)
      harm.types = { printed.trim(table.concat(harm.types, " ")) }
    end
    spec.dice = harms.dice(harm):gsub("%[physical%]", spec.touch and "%0" or "")
  end
  spec.extra, others = harms.sum(pieces)
  others[#others + 1] = harm and harm.rest ~= "" and harm.rest or nil
  return bonus, others
end

---@param block StatBlock
---@param attack PrintedAttack
---@return PrintedAttack[] Those of the same full attack, itself too.
local function companions(block, attack)
  local found = {}
  for _, other in ipairs(block.attacks) do
    found[#found + 1] = other.ranged == attack.ranged and other.option == attack.option and other or nil
  end
  return found
end

---@param draft Draft
---@param block StatBlock
---@param attack PrintedAttack
---@return WeaponSpec?
local function add_weapon(draft, block, attack)
  local whole = printed.trim((attack.name:gsub("%+%d+/?", "")))
  local types, traits = arsenal.kind(whole:lower():gsub(" with .*", ""))
  local enhancement, stats = tonumber(attack.name:match("%+(%d)") or "0"), draft.sheet.stats or {}
  ---@type WeaponSpec
  local spec = {
    name = whole:find("%a") and whole or attack.ranged and "Ranged attack" or "Melee attack",
    bonus = attack.bonus,
    ranged = attack.ranged,
    automatic = attack.bonus == nil,
    -- Like a touch, what needs no roll owes nothing to Str.
    touch = attack.touch or attack.bonus == nil,
    natural = traits.natural == true and not attack.ranged,
    enhancement = enhancement,
    times = attack.times,
    iterative = #attack.bonuses > 1,
  }
  if not draft:add("weapons", spec, attack.ranged and "(ranged)" or nil) then
    return nil
  end
  types = spec.automatic and "physical" or not attack.touch and types or nil
  local bonus, others = set_dice(spec, attack.damage, types, qualities_of(draft, block, attack, spec.natural))
  local str, together = abilities.modifier_of(stats["pf1:str"] or 10), companions(block, attack)
  choose_grip(spec, traits, str, bonus - enhancement, {
    is_first = together[1] == attack,
    has_free_hand = #together == 1 and (stats["pf1:shield"] or 0) == 0,
    is_lesser = (attack.bonus or 0) <= (together[1].bonus or 0) - 2,
  })
  spec.damage = bonus - enhancement - attacks.from_str(str, spec)
  spec.sequence = sequence_of(spec, attack, stats["pf1:bab"] or 0)
  -- A swarm distracts whatever it hurts, which its line need not say.
  if
    spec.automatic
    and drafts.called(draft.sheet.powers, "distraction")
    and not table.find(others, "distraction")
  then
    table.insert(others, "distraction")
  end
  add_riders(draft, spec, others)
  draft:leave(spec.name, attack.remark)
  if not spec.name:lower():find(whole:lower(), 1, true) then
    draft:leave(spec.name, attack.name)
  end
  return spec
end

--- Every attack becomes a weapon, and the Melee line up to its first "or" the full attack.
---@param draft Draft
---@param block StatBlock
function weaponry.add(draft, block)
  local made, routines, melee = {}, {}, 0
  for _, attack in ipairs(block.attacks) do
    local line = attack.ranged and "Ranged" or "Melee"
    local same =
      table.concat({ line, attack.times, attack.name, table.concat(attack.bonuses, "/"), attack.damage }, " ")
    made[same] = made[same] or add_weapon(draft, block, attack)
    local routine = routines[#routines]
    if routine == nil or routine.line ~= line or routine.option ~= attack.option then
      routine = { line = line, option = attack.option, names = {} }
      table.insert(routines, routine)
    end
    routine.names[#routine.names + 1] = made[same] and made[same].name
    melee = melee + (attack.ranged and 0 or 1)
  end
  for _, routine in ipairs(routines) do
    if routine.line == "Melee" and melee > 1 and draft.sheet.routine == nil and #routine.names > 0 then
      draft.sheet.routine = table.concat(routine.names, ", ")
    elseif #routine.names > 1 then
      draft:leave("Another full attack", table.concat(routine.names, ", "))
    end
  end
end

--- A rake is printed among the special attacks, as in `rake (2 claws +7, 1d4+3)`.
---@param draft Draft
---@param block StatBlock
---@param text string
function weaponry.add_rake(draft, block, text)
  local times, bonus, damage = text:lower():match("^rake %((%d)[%a ]+([+-]%d%d?)[,;] (.*)%)$")
  if times then
    local attack = { name = "rake", times = tonumber(times), bonus = tonumber(bonus), damage = damage }
    attack.bonuses, attack.ranged, attack.touch, attack.option, attack.remark =
      { attack.bonus }, false, false, -1, ""
    local alone = table.clone(block)
    alone.attacks = { attack }
    local spec = add_weapon(draft, alone, attack)
    -- It must not join the natural attacks of a full attack, since it needs a grapple.
    if spec and draft.sheet.routine == nil and draft.sheet.weapons[1] ~= spec then
      draft.sheet.routine = draft.sheet.weapons[1].name
    end
  end
end

return weaponry
