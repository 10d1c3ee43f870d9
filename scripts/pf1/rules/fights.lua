-- Everyone starts flat-footed, and attacks of opportunity come back each turn.
local opportunity = require("pf1.lib.opportunity")

---@param _ Encounter
---@param member Character
local function enter(_, member)
  opportunity.refresh(member)
  member:apply("flatfooted", { duration = "until start of target", fields = { until_first_turn = true } })
end

---@type Rule
return {
  events = { ["tracker:entered"] = enter },

  on_encounter_start = function(encounter)
    for _, member in ipairs(encounter:order()) do
      enter(encounter, member)
    end
  end,

  on_turn_start = function(_, member)
    opportunity.refresh(member)
  end,

  on_encounter_end = function(encounter)
    for _, member in ipairs(encounter:order()) do
      opportunity.refresh(member)
      for _, effect in ipairs(member:effects("flatfooted")) do
        if effect.until_first_turn then
          effect:remove()
        end
      end
    end
  end,
}
