---@type Stat
return {
  name = "Fortitude",
  groups = { "saves" },
  formula = function(bearer)
    return { { label = "half of Might", add = math.floor(bearer:stat("might") / 2) } }
  end,
}
