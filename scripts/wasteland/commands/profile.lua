local buttons = require("wasteland.lib.buttons")
local effects = require("core.lib.effects")
local goals = require("wasteland.lib.goals")
local perks = require("wasteland.lib.perks")
local screens = require("wasteland.lib.screens")
local statuses = require("wasteland.lib.statuses")

---@param character Character
---@return Text
local function sheet(character)
  local lines = {
    game.text("👤 **{name}**", { name = character }),
    screens.gauges(character),
    game.text("Strength {strength}, Armour {armour}, Endurance {endurance}", {
      strength = character:stat("strength"),
      armour = character:stat("armour"),
      endurance = character:stat("endurance"),
    }),
  }
  for _, perk in ipairs(effects.known(character:effects("perk"))) do
    local definition = perk.definition
    local values = { perk = game.term(definition.label), about = game.term(definition.description or "") }
    values.note = effects.suppression(perk) or effects.aura(perk)
    table.insert(lines, game.text(values.note and "{perk} ({note}): {about}" or "{perk}: {about}", values))
  end
  local details = statuses.details(character)
  table.insert(lines, #details > 0 and game.lines(details) or game.text("No afflictions."))
  if character.alive then
    table.insert(lines, game.text("🎯 Goal: {goal}", { goal = game.term(goals.current(character)) }))
  end
  return game.lines(lines)
end

---@type Command
return {
  description = "Show your HP, stamina, stats and effects",
  section = "Surviving",
  who = "characters",
  kind = "self",
  despite = { "dead", "fighting" },
  run = function(ctx)
    local character = ctx.character
    local list = buttons.cures(character)
    if screens.is_standing(character) and not character.encounter then
      if #perks.pupils(character) > 0 then
        table.insert(list, { label = "🎓 Teach", command = "teach" })
      end
      table.insert(list, { label = "🔔 Notices", command = "notify" })
      table.insert(list, { label = "📜 History", command = "history" })
      table.insert(list, { label = "🏆 Longest lives", command = "top" })
    end
    table.insert(list, buttons.back(character))
    ctx:reply(sheet(character), { buttons = list })
  end,
}
