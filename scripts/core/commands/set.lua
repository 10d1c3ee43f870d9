local assignments = require("core.lib.assignments")
local health = require("core.lib.health")
local revival = require("core.lib.revival")
local staff = require("core.lib.staff")

--- Nobody is left dead with HP to spare.
---@param ctx Context
---@param character Character
---@param hp integer
local function revive(ctx, character, hp)
  if not ctx.is_gm then
    game.refuse("{name} is dead, and only the GM can change that.", { name = character })
  end
  staff.reply(ctx, character.player, game.text("{name} is alive again.", { name = character }))
  if game.is_table() then
    character:revive(hp)
  else
    revival.restore(character, hp)
  end
end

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
      local text = game.text("**{name}**: {changes}.", { name = character, changes = changes })
      staff.reply(ctx, character.player, text, { private = health.is_secret(character) })
    end
    if hp and hp > 0 and not character.alive then
      revive(ctx, character, hp)
    end
    character.hp = hp or character.hp
  end,
}
