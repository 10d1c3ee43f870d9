local gate = require("core.lib.gate")

-- The stunned and the dying still have saves to roll.
---@type Command
return {
  overrides = "core:roll",
  despite = gate.ALWAYS,
}
