---@type Effect
return {
  overrides = "tracker:surprised",
  description = "Loses its turn in the first round. Apply it before /begin.",
}
