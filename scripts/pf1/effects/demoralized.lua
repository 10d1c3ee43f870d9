---@type Effect
return {
  name = "Demoralized",
  icon = "😬",
  description = "Shaken. Applying it again lengthens it, and never makes a fear worse.",
  tags = { "situation", "fear", "mind_affecting" },
  duration = "1 round",
  stacking = "extend",
  implies = { "shaken" },
}
