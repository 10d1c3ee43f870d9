local abilities = require("srd5.lib.abilities")
local charms = require("srd5.lib.charms")
local d20 = require("srd5.lib.d20")
local edges = require("srd5.lib.edges")
local rollers = require("srd5.lib.rollers")

---@param character Character
---@param args Values
---@return ReportLine
local function check(character, args)
  local stat, found = args.skill, edges.new(args)
  local ability = stat.fields.ability
  edges.gather(
    found,
    character,
    { "checks", ability .. "_checks", stat.key, args.sense and args.sense .. "_checks" }
  )
  if
    args.other
    and (ability == "cha" or stat.key == "insight")
    and charms.holds(args.other, character, found)
  then
    table.insert(found.advantage, "target Charmed")
  end
  local bonus = character:stat(stat)
  if stat.tags.ability then
    bonus = abilities.modifier(bonus) + character:stat("checks")
  end
  local title = game.text("{name} check", stat)
  local _, line = d20.test(character, { title = title, bonus = bonus, edges = found, dc = args.dc })
  return line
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
      description = "An ability or a skill",
      choices = function()
        return abilities.tagged("ability", "skill")
      end,
    },
    rollers.NAMES,
    rollers.DC,
    {
      name = "sense",
      type = "choice",
      keyword = "needing",
      optional = true,
      choices = { "sight", "hearing" },
      description = "sight or hearing, which the blinded or the deafened fail",
    },
    {
      name = "other",
      type = "character",
      keyword = "against",
      optional = true,
      description = "Whom a social check is aimed at, for a charmer's advantage",
    },
    edges.WITH,
    edges.IGNORING,
  },
  run = function(ctx, args)
    if not args.skill.tags.ability and not args.skill.tags.skill then
      game.refuse("A check is of an ability or a skill, such as str or stealth.")
    end
    rollers.each(ctx, args.names, function(character)
      return check(character, args)
    end)
  end,
}
