---@type Stat
return {
  overrides = "core:max_hp",
  min = 1,
  formula = function(bearer)
    return { { label = "Con", add = (bearer:stat("con") - 10) * 5 } }
  end,
}
