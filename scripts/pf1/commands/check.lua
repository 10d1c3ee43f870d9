local abilities = require("pf1.lib.abilities")
local boosts = require("tracker.lib.boosts")
local d20 = require("pf1.lib.d20")
local magic = require("pf1.lib.magic")
local report = require("tracker.lib.report")
local rolling = require("tracker.lib.rolling")

--- The bonus, and the stats whose dice count for it.
---@param character Character
---@param stat Definition
---@return number
---@return string[]
local function bonus_of(character, stat)
  if stat.tags.skill then
    return character:stat(stat), { "checks", "skills", stat.key }
  elseif stat.tags.ability then
    return abilities.modifier(character, stat.key) + character:stat("checks"), { "checks" }
  elseif stat.key == "caster_level" then
    return magic.level(character), {}
  end
  game.refuse("A check is of an ability, a skill or caster_level, such as str or stealth.")
end

--- A natural 20 or 1 is nothing special on a check.
---@param character Character
---@param args Values
---@return ReportLine
local function check(character, args)
  local bonus, stats = bonus_of(character, args.skill)
  local values = d20.roll(bonus, 0, boosts.take(character, stats, args.add)) --[[@as Values]]
  values.name, values.check, values.dc = character, args.skill, args.dc
  values.outcome = args.dc and game.text(values.total >= args.dc and "succeeds" or "fails")
  return report.line(
    { character },
    args.dc and "🎲 {name}, {check} DC {dc}: {face}{bonus} = **{total}**, {outcome}."
      or "🎲 {name}, {check} check: {face}{bonus} = **{total}**.",
    args.dc and "🎲 {name}, {check} check: {face} on the die, {outcome}."
      or "🎲 {name}, {check} check: {face} on the die.",
    values
  )
end

---@type Command
return {
  description = "Roll an ability check or a skill",
  world = "tables",
  despite = "all",
  args = {
    {
      name = "skill",
      type = "stat",
      description = "An ability, a skill or caster_level",
      choices = function()
        return rolling.tagged("ability", "skill")
      end,
    },
    rolling.NAMES,
    rolling.DC,
    boosts.ADD,
  },
  run = function(ctx, args)
    rolling.each(ctx, args.names, function(character)
      return check(character, args)
    end)
  end,
}
