local assignments = require("core.lib.assignments")
local health = require("core.lib.health")

---@type Command
return {
  description = "Set a character's HP or base stats",
  who = "gm",
  despite = "all",
  args = {
    { name = "name", type = "character" },
    { name = "stats", type = "pairs", prompt = "Type the stats to set, such as hp=20 max_hp=30." },
  },
  run = function(ctx, args)
    local character, changes = args.name, {}
    local stats, hp = assignments.stats(ctx, args.stats)
    for _, stat in ipairs(game.definitions("stat")) do
      if stats[stat.id] then
        character:set_base(stat, stats[stat.id])
        table.insert(changes, game.text("{stat} {value}", { stat = stat, value = stats[stat.id] }))
      end
    end
    if hp then
      table.insert(changes, game.text("HP {hp}", { hp = hp }))
    end
    if #changes > 0 then
      ctx:reply(
        "**{name}**: {changes}.",
        { name = character, changes = changes },
        { private = health.is_secret(character) }
      )
    end
    character.hp = hp or character.hp
  end,
}
