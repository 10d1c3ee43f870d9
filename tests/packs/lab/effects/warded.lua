-- Immune to one tag and one id.
---@type Effect
return { name = "Warded", immune = { "fire", "flat_footed" } }
