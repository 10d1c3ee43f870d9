---@type Effect
return {
  name = "Incorporeal",
  icon = "👻",
  description = "Takes nothing from mundane attacks and half from magic ones, unless they are incorporeal too.",
  tags = { "condition" },
  stacking = "strongest",
  on_damage = function(_, _, hit)
    if hit.kind == "attack" and not (hit.source and hit.source:has("incorporeal")) then
      hit.amount = hit.magic and hit.amount / 2 or 0
    end
  end,
}
