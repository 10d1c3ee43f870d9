-- The foot of the fear ladder. Every worse fear implies this one, so the penalty counts once.
local FRIGHTENED, PANICKED = 2, 3

--- Added up from the live sources, so that the fear eases as each one ends.
---@param target Character
---@return number
local function rung(target)
  local sum = 0
  for _, fear in ipairs(target:effects("fear")) do
    local fields = fear.fields
    -- A spell cast twice is one source.
    if fields.escalates and not fear.suppressed_by and not (fear.dormant and fear.definition.tags.spell) then
      sum = sum + fields.rung
    end
  end
  return sum
end

---@type Effect
return {
  name = "Shaken",
  icon = "😟",
  description = "-2 on attacks, saves and checks. More fear makes it frightened, then panicked.",
  tags = { "condition", "fear", "mind_affecting" },
  stacking = "strongest",
  fields = { rung = 1, escalates = true },
  implies = {
    {
      effect = "frightened",
      when = function(_, target)
        return rung(target) == FRIGHTENED
      end,
    },
    {
      effect = "panicked",
      when = function(_, target)
        return rung(target) >= PANICKED
      end,
    },
  },
  modifiers = {
    { stat = "attack", add = -2 },
    { stat = "saves", add = -2 },
    { stat = "checks", add = -2 },
  },
}
