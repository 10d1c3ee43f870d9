---@type Effect
return {
  name = "Grappled",
  tags = { "debuff" },
  stacking = "ignore",
  per_source = true,
  blocks = "go",
  ends_on = { "source_leaves", "source_cannot_act" },
}
