local abilities = require("srd5.lib.abilities")
local boosts = require("tracker.lib.boosts")
local charms = require("srd5.lib.charms")
local checks = require("srd5.lib.checks")
local edges = require("srd5.lib.edges")
local rolling = require("tracker.lib.rolling")

---@param character Character
---@param args Values
---@return ReportLine
local function check(character, args)
  local stat, found = args.skill, edges.new(args)
  local is_social = stat.fields.ability == "cha" or stat.key == "insight"
  if args.other and is_social and charms.holds(args.other, character, found) then
    table.insert(found.advantage, edges.OF_TARGET .. "Charmed")
  end
  return (checks.roll(character, stat, { edges = found, sense = args.sense, dc = args.dc, add = args.add }))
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
    rolling.NAMES,
    rolling.DC,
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
    boosts.ADD,
  },
  run = function(ctx, args)
    if not args.skill.tags.ability and not args.skill.tags.skill then
      game.refuse("A check is of an ability or a skill, such as str or stealth.")
    end
    rolling.each(ctx, args.names, function(character)
      return check(character, args)
    end)
  end,
}
