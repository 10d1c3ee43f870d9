---@type Rule
return {
  on_hp_changed = function(character, change)
    if settings.lethal and change.to <= 0 then
      character:kill({ cause = "wounds" })
    end
  end,
}
