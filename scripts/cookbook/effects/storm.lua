---@type Effect
return {
  name = "Storm",
  duration = "1h",
  stacking = "refresh",
  aura = {
    effect = "drenched",
    to = function(_, other)
      -- A table's one place has no definition.
      local place = other.place.definition
      return place == nil or place.tags.outdoors == true
    end,
  },
}
