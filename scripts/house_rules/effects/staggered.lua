---@type Effect
return {
  overrides = "pf1:staggered",
  description = "A move or a standard action each turn, but not both. No Dex to AC.",
  tags = { "condition", "denies_dex" },
}
