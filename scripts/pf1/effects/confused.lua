local abilities = require("pf1.lib.abilities")

local DEEDS = {
  "🌀 {name} is confused ({roll}) and acts normally.",
  "🌀 {name} is confused ({roll}) and only babbles.",
  "🌀 {name} is confused ({roll}) and deals itself {damage} damage.",
  "🌀 {name} is confused ({roll}) and attacks the nearest creature.",
}
local SELF_HARM = 3

---@type Effect
return {
  name = "Confused",
  icon = "🌀",
  description = "Rolls each turn for what it does, and strikes back at whoever attacks it.",
  tags = { "condition", "mind_affecting" },
  stacking = "strongest",
  on_turn_start = function(_, target)
    if target:blocked_by("action") then
      return
    end
    local roll = game.roll("d%")
    local deed, damage = math.ceil(roll / 25), 0
    if deed == SELF_HARM then
      damage = math.max(game.roll("1d8") + abilities.modifier(target, "str"), 1)
    end
    target:tell(DEEDS[deed], { name = target, roll = roll, damage = damage })
    target:damage(damage)
  end,
}
