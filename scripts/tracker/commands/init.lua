local delays = require("tracker.lib.delays")
local fight = require("tracker.lib.fight")
local initiative = require("tracker.lib.initiative")
local permissions = require("tracker.lib.permissions")
local targets = require("core.lib.targets")
local waiting = require("tracker.lib.waiting")

---@type Command
return {
  description = "Set or roll a place in the order, before a fight or during one",
  world = "tables",
  despite = "all",
  args = {
    { name = "names", type = "characters", optional = true, description = "By default, your character" },
    { name = "count", type = "number", optional = true, description = "Without it, d20+init is rolled" },
  },
  run = function(ctx, args)
    local characters = args.names or { ctx.character }
    if #characters == 0 then
      game.refuse("You have no character, so name one: {usage}", ctx.command)
    end
    for _, character in ipairs(characters) do
      permissions.check_owns(ctx, character)
    end
    local rolled = args.count and {} or initiative.roll(ctx, characters)
    local encounter = fight.current()
    targets.each(ctx, characters, function(character)
      local count = args.count or rolled[character.id]
      local wait = waiting.of(character)
      if encounter and wait and wait.kind == "delay" then
        delays.place(encounter, character, count)
      elseif encounter then
        fight.seat(encounter, character, count)
      else
        initiative.plan(character, count)
      end
      return "{target} has initiative {count}.", { count = count }
    end)
  end,
}
