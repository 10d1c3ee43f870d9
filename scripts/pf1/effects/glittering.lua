---@type Effect
return {
  name = "Glittering",
  icon = "✨",
  description = "Outlined by glitterdust: -40 on Stealth, and it cannot be invisible.",
  tags = { "situation" },
  gives_way = true,
  stacking = "strongest",
  suppresses = { "invisible" },
  modifiers = { { stat = "stealth", add = -40 } },
}
