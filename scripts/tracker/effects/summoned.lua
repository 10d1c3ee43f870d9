local summons = require("tracker.lib.summons")

---@type Effect
return {
  name = "Summoned",
  icon = "🐾",
  description = "Leaves the table when this ends, or when it runs out of HP.",
  tags = { "spell" },
  bearers = "character",
  stacking = "refresh",
  after_damage = function(_, target)
    if target.hp <= 0 then
      target:kill()
    end
  end,
  on_remove = function(_, target)
    summons.release(target)
  end,
}
