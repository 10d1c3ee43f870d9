-- At a table, things change hands in the middle of a fight.
---@type Command
return {
  extends = "core:give",
  despite = { "fighting" },
}
