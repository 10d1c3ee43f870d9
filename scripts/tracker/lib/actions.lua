-- The buttons for what a character can do.
local counters = require("tracker.lib.counters")
local powers = require("tracker.lib.powers")
local routines = require("tracker.lib.routines")
local ruleset = require("tracker.lib.ruleset")
local terms = require("tracker.lib.terms")
local weapons = require("tracker.lib.weapons")
local words = require("tracker.lib.words")

local actions = {}

local MOST_WEAPONS, MOST_POWERS = 8, 24

---@param owner Character
---@param power Power
---@return Button
function actions.power_button(owner, power)
  local counter = power.spending and counters.kept:get(owner, (counters.read_price(power.spending)))
  local template = powers.stance(owner, power) and "⏹ End {name}"
    or counter and "✨ {name} ({left})"
    or "✨ {name}"
  local label = game.text(template, { name = terms.power(power.name), left = counter and counter.left })
  return { label = label, command = "do", args = { power = power.name, source = owner } }
end

---@param character Character
---@param rules AttackRules
---@param all ItemInstance[]
---@return boolean
local function has_full_attack(character, rules, all)
  return routines.of(character) ~= nil
    or #routines.swings(character, nil, rules.usual(character, {}) or all[1]) > 1
end

--- Each leads to a choice of target.
---@param character Character
---@param leads? boolean Whether to offer an attack by its whole group.
---@return Button[]
function actions.buttons(character, leads)
  local buttons, riding, rules = {}, {}, ruleset.current().attacks
  local all = rules and weapons.of(character) or {}
  if rules and #all > 0 then
    local args = { attacker = character, full = has_full_attack(character, rules, all) or nil }
    if args.full then
      table.insert(buttons, { label = "⚔️ Full attack", command = rules.command, args = args })
    end
    if leads then
      args = { attacker = character, full = args.full, together = true }
      table.insert(buttons, 1, { label = "⚔️ All attack", command = rules.command, args = args })
    end
    for position, weapon in ipairs(all) do
      local label = game.text("🗡️ {weapon}", { weapon = weapon })
      args = { attacker = character, weapon = weapon }
      buttons[#buttons + 1] = position <= MOST_WEAPONS
          and { label = label, command = rules.command, args = args }
        or nil
      for _, name in ipairs(words.list(weapon.fields.rider)) do
        riding[game.fold(name)] = true
      end
    end
  end
  local room = #buttons + MOST_POWERS
  for _, power in ipairs(powers.kept:all(character)) do
    local is_usable = powers.stance(character, power) or powers.is_affordable(character, power)
    if is_usable and power.when == nil and not riding[game.fold(power.name)] and #buttons < room then
      table.insert(buttons, actions.power_button(character, power))
    end
  end
  return buttons
end

return actions
