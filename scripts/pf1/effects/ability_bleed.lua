local damage = require("tracker.lib.damage")
local report = require("tracker.lib.report")
local scores = require("tracker.lib.scores")
local wounds = require("tracker.lib.wounds")

---@type Effect[]
local definitions = {}

-- One for each ability, since only the worst bleed of a kind counts.
for position, key in ipairs(scores.KEYS) do
  local id = key .. "_bleed"
  definitions[position] = {
    id = id,
    name = string.format("%s bleed", (key:gsub("^%l", string.upper))),
    icon = "🩸",
    description = "Takes ability damage as its turn starts. Any healing of HP ends it.",
    tags = { "bleed", "continuing_damage" },
    bearers = "character",
    stacking = "strongest",
    strongest_by = "damage",
    fields = { damage = 1 },
    on_tick = function(effect, target)
      local lines, mark = {}, game.mark()
      wounds.deal(target, damage.roll(string.format("%d[%s]", math.max(effect.damage, 0), key)), {}, lines)
      report.send(lines, nil, mark)
      if scores.is_spent("pf1", target, key) then
        target:remove(id)
      end
    end,
    on_heal = function(_, target)
      target:remove(id)
    end,
  }
end

return definitions
