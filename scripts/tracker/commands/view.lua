local badges = require("tracker.lib.badges")
local effects = require("core.lib.effects")
local health = require("core.lib.health")
local roster = require("tracker.lib.roster")
local secrets = require("core.lib.secrets")
local targets = require("core.lib.targets")
local terms = require("tracker.lib.terms")
local waiting = require("tracker.lib.waiting")

local MOST_EFFECTS_WITH_BUTTONS = 20

---@param character Character
---@param is_private boolean Whether only a GM sees them.
---@return Button[]
local function buttons_for(character, is_private)
  local buttons, groups = {}, effects.distinct(effects.known(effects.stored(character), is_private))
  local namesakes = {}
  for _, group in ipairs(groups) do
    namesakes[group.effect.name] = (namesakes[group.effect.name] or 0) + 1
  end
  for position = 1, math.min(#groups, MOST_EFFECTS_WITH_BUTTONS) do
    local effect = groups[position].effect
    local values = { name = terms.name(effect), time = effects.time_left(effect) }
    values.effect = game.text(namesakes[effect.name] > 1 and "{name} ({time})" or "{name}", values)
    local args = { effect = effect }
    if effect.remaining.unit ~= "forever" then
      table.insert(
        buttons,
        { label = game.text("⏳ Prolong {effect}", values), command = "prolong_one", args = args }
      )
    end
    table.insert(
      buttons,
      { label = game.text("❌ Remove {effect}", values), command = "remove_one", args = args }
    )
  end
  if #groups > 0 then
    table.insert(buttons, { label = "🧹 Remove all", command = "clear", args = { targets = character } })
  end
  table.insert(buttons, { label = "➕ Add", command = "pick_effect", args = { targets = character } })
  if is_private or not health.is_secret(character) then
    table.insert(buttons, { label = "📜 Sheet", command = "sheet", args = { name = character } })
  end
  return buttons
end

---@type Command
return {
  description = "Open a character: class, party and effects, with buttons to change them",
  world = "tables",
  kind = "self",
  despite = "all",
  args = { { name = "name", type = "character", optional = true } },
  run = function(ctx, args)
    local character = targets.or_self(ctx, args.name)
    local for_gm = ctx.is_gm and health.is_secret(character)
    local notes = badges.states(character)
    table.insert(notes, 1, for_gm and health.numbers(character) or health.public(character))
    local profile, wait = roster.profile(character), waiting.of(character)
    local lines = {
      game.text("**{name}** ({notes})", { name = character, notes = notes }),
      game.text(
        "Class: {class}. Party: {party}.",
        { class = profile.class or game.term("none"), party = profile.party or game.term("none") }
      ),
    }
    if wait and wait.trigger and (for_gm or not health.is_secret(character)) then
      table.insert(lines, game.text("Waits for: {trigger}", { trigger = wait.trigger }))
    end
    secrets.reply(ctx, function(with_secrets)
      local borne = effects.lines(character, with_secrets)
      return game.lines({ game.lines(lines), #borne > 0 and game.lines(borne) or game.text("No effects.") })
    end, { buttons = buttons_for(character, for_gm), private = for_gm })
  end,
}
