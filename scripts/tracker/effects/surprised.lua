-- /begin looks for it, and rules/turns.lua ends it when a round begins.
---@type Effect
return {
  name = "Surprised",
  icon = "❗",
  description = "Misses the surprise round. Apply it before /begin.",
  tags = { "condition" },
  stacking = "ignore",
}
