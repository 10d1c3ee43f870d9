-- At a table, the stunned still roll their saves and the dead their next character.
---@type Command
return {
  extends = "core:roll",
  despite = { "dead", "blocked" },
}
