---@type Command
return {
  overrides = "tracker:rest",
  description = "Let some characters rest, by default for a night, without moving the clock",
}
