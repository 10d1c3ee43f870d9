---@type Stat
return {
  name = "Charges",
  pool = { every = "8h" },
}
