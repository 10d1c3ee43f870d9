-- A change of the Con modifier moves HP and max HP by that much for each Hit Die, in both games.
local constitution = {}

--- The stat that holds the difference. A ruleset adds it to `max_hp`.
---@param gained fun(character: Character): number How far effects have moved the modifier, times the Hit Dice.
---@return Stat
function constitution.stat(gained)
  return {
    name = "HP from Con",
    description = "What a change of Con has added to HP and max HP.",
    hidden = true,
    default = 0,
    whole = true,
    formula = function(bearer)
      return bearer.kind == "character" and gained(bearer) or 0
    end,
    on_change = function(character, change)
      character.hp = character.hp + change.to - change.from
    end,
  }
end

--- The patch of `max_hp`.
---@param stat string The id of that stat.
---@return Stat
function constitution.max_hp(stat)
  return {
    extends = "core:max_hp",
    formula = function(bearer)
      local gained = bearer:stat(stat)
      return gained ~= 0 and { { label = "Con", add = gained } } or {}
    end,
  }
end

return constitution
