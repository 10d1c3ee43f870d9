---@type Place
return {
  name = "Crypt",
}
