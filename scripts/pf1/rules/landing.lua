-- What an effect can land on.

--- Why a bearer is the wrong kind of thing for an effect, if it is.
---@param tags table<string, boolean>
---@param target any
---@return string?
local function mismatch(tags, target)
  local item_tags = target.kind == "item" and target.definition.tags
  if tags.on_weapon then
    return not (item_tags and item_tags.weapon) and "it needs a weapon, named as NAME's WEAPON" or nil
  elseif tags.on_armor then
    return not (item_tags and item_tags.armor) and "it needs armor, named as NAME's ARMOR" or nil
  elseif tags.on_item then
    return not item_tags and "it needs an item, named as NAME's ITEM" or nil
  end
  local is_for_creatures = tags.condition or tags.situation or tags.spell or tags.health
  return item_tags and is_for_creatures and "it needs a creature" or nil
end

---@type Rule
return {
  before_apply = function(application)
    local target = application.target
    application.cancel = mismatch(application.definition.tags, target)
    if application.cancel then
      return
    elseif application.effect == "pf1:flatfooted" and target:stat("uncanny_dodge") > 0 then
      application.cancel = "it has uncanny dodge"
    elseif application.effect == "pf1:gentle_rest" and target:has("staggered") then
      application.fields.asleep = true
    end
  end,
}
