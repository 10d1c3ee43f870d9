---@type Place
return {
  name = "Yard",
  tags = { "outdoors" },
  start = true,
}
