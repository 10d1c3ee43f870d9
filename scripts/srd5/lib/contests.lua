-- Grappling, shoving somebody prone and getting away: a check against a check, in place of an attack.
local checks = require("srd5.lib.checks")
local edges = require("srd5.lib.edges")
local grappling = require("tracker.lib.grappling")

local contests = {}

contests.OUTCOMES = grappling.outcomes("srd5", false)

local OPENINGS = {
  grapple = "🤼 {attacker} tries to grapple {target}.",
  trip = "🤼 {attacker} tries to shove {target} down.",
  escape = "🤼 {attacker} tries to get away from {target}.",
}

--- Whoever resists or escapes has the choice of Acrobatics.
---@param character Character
---@param has_choice boolean
---@return Definition
local function skill_of(character, has_choice)
  local is_nimble = has_choice and character:stat("acrobatics") > character:stat("athletics")
  return game.definition("stat", is_nimble and "acrobatics" or "athletics")
end

--- A tie leaves things as they are.
---@param blow Blow
---@param is_escape boolean
---@return boolean
local function wins(blow, is_escape)
  local attacker, target = blow.attacker, blow.target
  local own_line, own = checks.roll(
    attacker,
    skill_of(attacker, is_escape),
    { edges = edges.new(blow.args), add = blow.args.add }
  )
  local other_line, other = checks.roll(target, skill_of(target, not is_escape), {})
  table.insert(blow.lines, own_line)
  table.insert(blow.lines, other_line)
  return own ~= nil and (other == nil or own > other)
end

--- Refuses one that cannot be made.
---@param attacker Character
---@param kind string
---@param args Values
function contests.check(attacker, kind, args)
  if kind == "escape" and not attacker:has_tag("hold") then
    game.refuse("{name} is not grappled.", { name = attacker })
  elseif args.full then
    game.refuse("A grapple, a trip or an escape is one attack. Leave out full.")
  end
end

---@param blow Blow
---@param kind string
---@return Landing?
function contests.play(blow, kind)
  local values = { attacker = blow.attacker, target = blow.target }
  table.insert(blow.lines, game.text(OPENINGS[kind], values))
  if blow.target:has("incapacitated") or wins(blow, kind == "escape") then
    contests.OUTCOMES[kind](blow.attacker, blow.target, blow.lines)
    return {}
  end
  table.insert(blow.lines, game.text("{attacker} does not get the better of {target}.", values))
  return nil
end

return contests
