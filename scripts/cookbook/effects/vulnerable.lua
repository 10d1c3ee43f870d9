---@type Effect
return {
  name = "Vulnerable",
  tags = { "debuff" },
  duration = "10m",
  priority = 10,
  stacking = "extend",
  on_damage = function(_, _, hit)
    hit.amount = hit.amount * 2
  end,
}
