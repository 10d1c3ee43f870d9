local wounds = require("tracker.lib.wounds")

--- The share of a hit that reaches it. A plain number is the GM's last word.
---@param hit Hit
---@return number
local function share_of(hit)
  local types = hit.types or {}
  local is_plain = hit.kind ~= "attack" and not hit.is_spell and next(types) == nil
  if is_plain or types.force or types.ghost_touch or hit.source and hit.source:has("incorporeal") then
    return 1
  end
  local is_mundane = (types.physical or next(types) == nil) and not (hit.magic or types.magic or hit.is_spell)
  return is_mundane and 0 or 0.5
end

---@type Effect
return {
  name = "Incorporeal",
  icon = "👻",
  description = "Takes nothing from mundane weapons, half from magic and energy, and all from force or its own kind.",
  tags = { "condition" },
  stacking = "strongest",
  -- Ahead of temporary HP.
  priority = 1,
  on_damage = function(effect, _, hit)
    local through = math.floor(hit.amount * share_of(hit))
    wounds.explain(hit, effect, through - hit.amount)
    hit.amount = through
  end,
}
