-- Temporary HP, for any effect with an `amount` field.
local report = require("tracker.lib.report")

local temporary_hp = {}

---@param effect EffectInstance
---@return number
function temporary_hp.left(effect)
  return math.max(math.floor(effect.amount), 0)
end

--- An effect's `on_damage`. The hit gains `absorbed`.
---@param effect EffectInstance
---@param target Character
---@param hit Hit
function temporary_hp.absorb(effect, target, hit)
  local absorbed = math.min(temporary_hp.left(effect), hit.amount)
  if absorbed > 0 then
    effect.amount, hit.amount = effect.amount - absorbed, hit.amount - absorbed
    hit.absorbed = (hit.absorbed or 0) + absorbed
    local values = { name = target, absorbed = absorbed, left = effect.amount }
    local template = "{name} loses {absorbed} temporary HP ({left} left)."
    local line = report.line({ target }, template, "{name} loses temporary HP.", values)
    if hit.account then
      table.insert(hit.account.lines, line)
    else
      report.send({ line })
    end
  end
end

--- The same for an effect that is nothing else, and so ends with its last point.
---@param effect EffectInstance
---@param target Character
---@param hit Hit
function temporary_hp.absorb_and_end(effect, target, hit)
  temporary_hp.absorb(effect, target, hit)
  if effect.amount <= 0 then
    effect:remove()
  end
end

return temporary_hp
