local actions = require("tracker.lib.actions")
local counters = require("tracker.lib.counters")
local defences = require("tracker.lib.defences")
local health = require("core.lib.health")
local permissions = require("tracker.lib.permissions")
local powers = require("tracker.lib.powers")
local rolling = require("tracker.lib.rolling")
local roster = require("tracker.lib.roster")
local routines = require("tracker.lib.routines")
local ruleset = require("tracker.lib.ruleset")
local sheets = require("tracker.lib.sheets")
local shelf = require("tracker.lib.shelf")
local targets = require("core.lib.targets")
local weapons = require("tracker.lib.weapons")

local MOST_COUNTER_BUTTONS = 20

---@generic T
---@param list T[]
---@param word fun(entry: T): any?
---@return any[]
local function worded(list, word)
  local texts = {}
  for _, entry in ipairs(list) do
    texts[#texts + 1] = word(entry) or nil
  end
  return texts
end

--- The ruleset's figures, and then the stats tagged `trait` that it has at all.
---@param character Character
---@return Text[]
local function figures(character)
  local stats = worded(ruleset.current().figures or { "init" }, function(id)
    return game.definition("stat", id)
  end)
  for _, stat in ipairs(rolling.tagged("trait")) do
    stats[#stats + 1] = character:stat(stat) ~= 0 and stat or nil
  end
  return worded(stats, function(stat)
    return sheets.figure(character, stat)
  end)
end

---@param character Character
---@return Text
local function page(character)
  local rules, profile = ruleset.current().attacks, roster.profile(character)
  local values = { name = character, health = health.numbers(character), class = profile.class }
  local lines = {
    game.text(
      profile.class and "📜 **{name}**, {class} ({health})" or "📜 **{name}** ({health})",
      values
    ),
    game.join(figures(character), ", "),
  }
  ---@param template string
  ---@param entries any[]
  local function section(template, entries)
    lines[#lines + 1] = #entries > 0 and game.text(template, { entries = game.join(entries, "; ") }) or nil
  end
  section(
    "**Skills:** {entries}",
    worded(rolling.tagged("skill"), function(skill)
      return character:base(skill) ~= 0 and sheets.figure(character, skill)
    end)
  )
  section(
    "**Defences:** {entries}",
    worded(defences.of(character, not health.is_secret(character)), defences.name)
  )
  section(
    "**Attacks:** {entries}",
    worded(weapons.of(character), function(weapon)
      return rules
        and game.text("{weapon} {figures}", { weapon = weapon, figures = rules.describe(character, weapon) })
    end)
  )
  section("**Full attack:** {entries}", { routines.of(character) })
  section("**Powers:** {entries}", worded(powers.kept:all(character), powers.describe))
  section("**Counters:** {entries}", worded(counters.kept:all(character), counters.describe))
  section("**Notes:** {entries}", worded(sheets.notes(character), sheets.worded_note))
  return game.lines(lines)
end

---@param character Character
---@return Button[]
local function buttons_for(character)
  local buttons = character.alive and actions.buttons(character) or {}
  for position, counter in ipairs(counters.kept:all(character)) do
    if
      counter.left > 0
      and position <= MOST_COUNTER_BUTTONS
      and not powers.kept:get(character, counter.name)
    then
      local args = { counter = counter.name, owner = character }
      table.insert(buttons, {
        label = game.text("➖ Spend {name}", { name = game.term(counter.name) }),
        command = "spend",
        args = args,
      })
    end
  end
  table.insert(buttons, { label = "💾 Keep", command = "sheet", args = { name = character, keep = true } })
  return buttons
end

---@type Command
return {
  description = "Show a character's figures, defences, attacks, powers and counters",
  subcommand_of = "table",
  world = "tables",
  kind = "self",
  despite = "all",
  vault = true,
  args = {
    { name = "name", type = "character", optional = true },
    { name = "keep", type = "flag", description = "Keeps a copy, which /bring takes to any table" },
    { name = "title", type = "name", keyword = "as", optional = true, description = "The kept copy's name" },
  },
  run = function(ctx, args)
    local character = targets.or_self(ctx, args.name, { keep = args.keep, title = args.title })
    local is_secret = health.is_secret(character)
    if is_secret and not ctx.is_gm then
      game.refuse("Only the GM knows the numbers of {name}.", { name = character })
    elseif args.keep or args.title then
      permissions.check_owns(ctx, character)
      shelf.put(ctx, args.title or character.name, sheets.read(character))
      ctx:reply(
        "The sheet of {name} is kept. /bring takes it to any table.",
        { name = args.title or character },
        { private = true }
      )
    else
      ctx:reply(page(character), { buttons = buttons_for(character), private = is_secret })
    end
  end,
}
