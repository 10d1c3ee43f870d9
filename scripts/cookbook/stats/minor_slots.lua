---@type Stat
return {
  name = "Minor Slots",
  default = 2,
  pool = { refill_on = "cookbook:rest" },
}
