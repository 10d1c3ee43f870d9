-- What follows from a condition, whether it is applied or implied. An implied one has no on_apply.
local concentration = require("srd5.lib.concentration")
local holds = require("tracker.lib.holds")

---@type Rule
return {
  before_apply = function(application)
    local target, id = application.target, application.effect
    if id:sub(1, #"srd5:") ~= "srd5:" then
      return
    elseif application.definition.tags.on_weapon then
      local is_weapon = target.kind == "item" and target.definition.tags.weapon
      application.cancel = not is_weapon and "it needs a weapon, named as NAME's WEAPON" or nil
    elseif target.kind ~= "character" then
      application.cancel = "it needs a creature"
    elseif application.definition.tags.down and target.hp > 0 then
      application.cancel = "it needs 0 HP"
    elseif id == "srd5:exhaustion" and not target.alive then
      application.cancel = "dead"
    end
  end,

  on_apply = function(_, target)
    if target.kind ~= "character" or not target:has("incapacitated") then
      return
    end
    -- Stored as well as implied, because one who wakes is still on the ground.
    if target:has("unconscious") then
      target:apply("prone")
    end
    concentration.lose(target, "incapacitated")
    holds.release(target)
  end,

  on_death = holds.release,
}
