---@type Stat
return {
  name = "Uncanny dodge",
  description = "At 1, it is never caught flat-footed.",
  default = 0,
  whole = true,
}
