-- What a grapple, an escape and a trip do once they have succeeded. The ruleset has `grappled` and `prone`.
local effects = require("core.lib.effects")
local report = require("tracker.lib.report")

local grappling = {}

--- The effects by which one holds the other.
---@param holder Character
---@param held Character
---@return EffectInstance[]
function grappling.holds_of(holder, held)
  local found = {}
  for _, effect in ipairs(held:effects("hold")) do
    if not effect.implied and effect.source == holder then
      table.insert(found, effect)
    end
  end
  return found
end

---@param target Character
---@param id string
---@param options ApplyOptions
---@param lines Lines
---@return EffectInstance?
local function put_on(target, id, options, lines)
  local effect = target:apply(id, options)
  local values = {
    target = target,
    effect = effect and effects.label(effect) or game.term(game.definition("effect", id).label),
  }
  table.insert(
    lines,
    game.text(effect and "{target} gains {effect}." or "{effect} does not take hold on {target}.", values)
  )
  return effect
end

---@param attacker Character
---@param target Character
---@param lines Lines
local function escape(attacker, target, lines)
  local held = grappling.holds_of(target, attacker)
  for _, effect in ipairs(#held > 0 and held or attacker:effects("hold")) do
    if effect.exists and not effect.implied then
      table.insert(lines, report.ended(effect))
      effect:remove()
    end
  end
end

---@param pack string The ruleset's name.
---@param is_mutual boolean Whether the grappler is grappled too.
---@return table<string, fun(attacker: Character, target: Character, lines: Lines)>
function grappling.outcomes(pack, is_mutual)
  local grappled, prone = pack .. ":grappled", pack .. ":prone"
  return {
    escape = escape,
    trip = function(attacker, target, lines)
      if not target:has(prone) then
        put_on(target, prone, { source = attacker }, lines)
      end
    end,
    grapple = function(attacker, target, lines)
      if #grappling.holds_of(attacker, target) > 0 then
        local values = { attacker = attacker, target = target }
        table.insert(lines, game.text("{attacker} keeps hold of {target}.", values))
        return
      end
      local hold = put_on(target, grappled, { source = attacker }, lines)
      if hold and is_mutual then
        put_on(attacker, grappled, { source = attacker, parent = hold }, lines)
      end
    end,
  }
end

return grappling
