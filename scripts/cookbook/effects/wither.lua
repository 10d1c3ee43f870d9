local MOST_CARRIED = 30

---@type Effect
return {
  name = "Wither",
  bearers = "character",
  tags = { "magic", "debuff" },
  duration = "100s",
  stacking = "refresh",
  every = "10s",
  on_tick = { damage = 1 },
  on_reapply = function(effect, _, earlier)
    local carried = math.min(earlier.remaining.seconds or 0, MOST_CARRIED)
    effect:prolong({ unit = "seconds", amount = carried })
  end,
}
