---@type Effect
return {
  name = "Feinted",
  icon = "🤺",
  description = "No Dex to AC, even with uncanny dodge.",
  tags = { "situation", "denies_dex" },
  duration = "1 round",
  stacking = "strongest",
}
