-- Everyone starts flat-footed, and attacks of opportunity come back each turn.
local opportunity = require("pf1.lib.opportunity")

---@param _ Encounter
---@param member Character
local function enter(_, member)
  opportunity.refresh(member)
  member:apply("flatfooted", { fields = { until_first_turn = true } })
end

--- It is removed and does not expire, since the table need not hear of it for everyone.
---@param _ Encounter
---@param member Character
local function find_footing(_, member)
  opportunity.refresh(member)
  for _, effect in ipairs(member:effects("flatfooted")) do
    if effect.until_first_turn then
      effect:remove()
    end
  end
end

---@type Rule
return {
  events = {
    ["tracker:entered"] = enter,
    ["tracker:left"] = find_footing,
    ["core:describing"] = function(effect, notes)
      if effect.definition.id == "pf1:flatfooted" and effect.until_first_turn then
        notes[1] = game.text("until its first turn")
      end
    end,
  },

  on_encounter_start = function(encounter)
    for _, member in ipairs(encounter:order()) do
      enter(encounter, member)
    end
  end,

  on_turn_start = find_footing,

  on_encounter_end = function(encounter)
    for _, member in ipairs(encounter:order()) do
      find_footing(encounter, member)
    end
  end,
}
