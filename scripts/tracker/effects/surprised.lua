-- lib/fight.lua seats its bearers as having acted in round 0, and rules/turns.lua ends it in round 1.
---@type Effect
return {
  name = "Surprised",
  icon = "❗",
  description = "Misses the surprise round. Apply it before /begin.",
  tags = { "condition" },
  stacking = "ignore",
}
