-- Ability damage and drain: an effect of each kind for each ability, whose points add up.
local report = require("tracker.lib.report")

local scores = {}

scores.KEYS = { "str", "dex", "con", "int", "wis", "cha" }

---@param character Character
---@param id string
---@return number
local function points_of(character, id)
  local effect = character:effects(id)[1]
  return effect and effect.points or 0
end

--- Whether damage and drain have taken all of an ability.
---@param pack string
---@param character Character
---@param key string
---@return boolean
function scores.is_spent(pack, character, key)
  local stem = string.format("%s:%s", pack, key)
  return points_of(character, stem .. "_damage") + points_of(character, stem .. "_drain")
    >= character:base(stem)
end

--- The twelve effects, for a file in a ruleset's `effects/`.
---@param pack string The ruleset's name. It has the six stats, and the effect `unconscious`.
---@param deadly string The ability whose loss kills. That of any other knocks out.
---@return Effect[]
function scores.effects(pack, deadly)
  local definitions = {}
  for _, key in ipairs(scores.KEYS) do
    ---@param target Character
    local function is_spent(_, target)
      return scores.is_spent(pack, target, key)
    end
    ---@param target Character
    local function check_death(_, target)
      if key == deadly and is_spent(nil, target) then
        target:kill()
      end
    end
    for _, kind in ipairs({ "damage", "drain" }) do
      local stat = string.format("%s:%s", pack, key)
      table.insert(definitions, {
        id = string.format("%s_%s", key, kind),
        name = string.format("%s %s", key:gsub("^%l", string.upper), kind),
        icon = "📉",
        description = kind == "damage" and "Lowers the ability until rest or /heal gives it back."
          or "Lowers the ability until /heal gives it back.",
        tags = { "ability_" .. kind },
        bearers = "character",
        stacking = "add",
        add_by = "points",
        fields = { points = 1 },
        implies = { { effect = pack .. ":unconscious", when = is_spent } },
        modifiers = {
          {
            stat = stat,
            type = kind,
            add = function(effect)
              return -math.max(effect.points, 0)
            end,
          },
          {
            stat = stat,
            at_most = function(_, target)
              return is_spent(nil, target) and 0 or nil
            end,
          },
        },
        on_apply = check_death,
        on_reapply = check_death,
      })
    end
  end
  return definitions
end

--- Gives points back, and returns how many there were to give.
---@param effect EffectInstance?
---@param points number
---@return number
function scores.restore(effect, points)
  local given = effect and math.min(effect.points, points) or 0
  if effect and given >= effect.points then
    effect:remove()
  elseif effect then
    effect.points = effect.points - given
  end
  return given
end

--- A ruleset's `harm_score`.
---@param pack string
---@return fun(character: Character, part: DamagePart, amount: integer, lines: Lines)
function scores.harm(pack)
  return function(character, part, amount, lines)
    local id = string.format("%s:%s_%s", pack, part.score, part.types.drain and "drain" or "damage")
    local values = { name = character, kind = game.definition("effect", id), amount = amount }
    local whole, open = "{name} takes {amount} {kind} ({total} in all).", "{name} takes {amount} {kind}."
    local before = points_of(character, id)
    if amount < 0 then
      values.amount = scores.restore(character:effects(id)[1], -amount)
      whole, open = "{name} heals {amount} {kind} ({total} left).", "{name} heals {amount} {kind}."
    elseif amount > 0 and select(2, character:apply(id, { fields = { points = amount } })) == "immune" then
      whole, open, amount = "{name} is immune to {kind}.", "{name} is immune to {kind}.", 0
    end
    values.total = math.max(before + amount, 0)
    table.insert(lines, report.line({ character }, whole, open, values))
  end
end

return scores
