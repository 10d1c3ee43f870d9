-- What an effect can land on.
local roster = require("tracker.lib.roster")

--- Only parties tell friend from foe, so without two of them nobody is a foe.
---@param caster Character?
---@param target Character
---@return boolean
local function is_foe(caster, target)
  local own, other = caster and roster.profile(caster).party, roster.profile(target).party
  return own ~= nil and other ~= nil and game.fold(own) ~= game.fold(other)
end

--- Why a bearer is the wrong kind of thing for an effect, if it is.
---@param definition Definition
---@param target any
---@return string?
local function mismatch(definition, target)
  local tags = definition.tags
  local item_tags = target.kind == "item" and target.definition.tags
  if tags.on_weapon then
    return not (item_tags and item_tags.weapon) and "it needs a weapon, named as NAME's WEAPON" or nil
  elseif tags.on_armor then
    return not (item_tags and item_tags.armor) and "it needs armor, named as NAME's ARMOR" or nil
  elseif tags.on_item then
    return not item_tags and "it needs an item, named as NAME's ITEM" or nil
  elseif target.kind == "place" or target.kind == "world" then
    -- Another pack's spell may be meant for an area. None of these is.
    return definition.id:find("^pf1:") and "it needs a creature" or nil
  end
  local is_for_creatures = tags.condition or tags.situation or tags.spell or tags.health
  return item_tags and is_for_creatures and "it needs a creature" or nil
end

---@type Rule
return {
  before_apply = function(application)
    local target = application.target
    application.cancel = mismatch(application.definition, target)
    if application.cancel then
      return
    elseif application.effect == "pf1:flatfooted" and target:stat("uncanny_dodge") > 0 then
      application.cancel = "it has uncanny dodge"
    elseif application.effect == "pf1:gentle_rest" and target:has("staggered") then
      application.fields.asleep = true
    elseif application.effect == "pf1:prayer" and is_foe(application.source, target) then
      application.effect = "pf1:prayer_foe"
    end
  end,
}
