-- Short and long rests, and the Hit Dice that a short one lets a character spend.
local abilities = require("srd5.lib.abilities")
local counters = require("tracker.lib.counters")
local exhaustion = require("srd5.lib.exhaustion")
local report = require("tracker.lib.report")

local HIT_DICE, MOST_BUTTONS = "Hit Dice", 20

---@param character Character
---@param rest Rest
local function long_rest(character, rest)
  local was_exhausted = exhaustion.level(character) > 0
  -- First, since these may give back some of max HP.
  exhaustion.ease(character, rest.args.lack and 0 or 1)
  character:cure("ability_damage")
  character:remove("temporary_hp")
  character:heal(character:stat("max_hp"))
  local template = was_exhausted and "{target} has rested ({health}), and has {level}."
    or "{target} has rested ({health})."
  report.about(character)(rest.lines, template, { level = exhaustion.describe(character) })
end

---@param character Character
---@return Button?
local function hit_die_button(character)
  local counter = counters.kept:get(character, HIT_DICE)
  if counter and counter.left > 0 and character.player and character.hp < character:stat("max_hp") then
    local label = game.text("🎲 Hit Die: {name}", { name = character })
    return { label = label, command = "spend", args = { counter = HIT_DICE, owner = character } }
  end
end

---@param character Character
---@param count integer
local function roll_hit_dice(character, count)
  local lines, mark, outcome = {}, game.mark(), report.about(character)
  local bonus = count * abilities.modifier(character:stat("con"))
  local total, roll = game.roll(string.format("%dd%d%+d", count, character:stat("hit_die"), bonus))
  table.insert(
    lines,
    report.line({ character }, "🎲 {shown} = **{total}**", nil, { shown = roll.shown, total = total })
  )
  outcome(lines, "{target} regains {given} HP ({health}).", { given = character:heal(math.max(total, 0)) })
  report.send(lines, nil, mark)
end

---@type Rule
return {
  events = {
    ["tracker:resting"] = function(character, rest)
      if not rest.is_long then
        rest.buttons[#rest.buttons + 1] = #rest.buttons < MOST_BUTTONS and hit_die_button(character) or nil
      elseif character.hp < 1 then
        rest.is_wasted = true
      else
        long_rest(character, rest)
      end
    end,

    -- A long rest gives back half of them.
    ["tracker:written"] = function(character)
      local level = character:base("hit_dice")
      if level > 0 then
        counters.set(
          character,
          { name = HIT_DICE, max = level, regain = tostring(math.max(math.floor(level / 2), 1)) }
        )
      end
    end,

    ["tracker:spent"] = function(character, counter, amount)
      if game.fold(counter.name) == game.fold(HIT_DICE) and amount > 0 then
        roll_hit_dice(character, amount)
      end
    end,
  },
}
