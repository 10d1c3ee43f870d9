---@type Stat
return {
  name = "Major Slots",
  default = 1,
  pool = { refill_on = "cookbook:rest" },
}
