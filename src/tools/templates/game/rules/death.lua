-- The host never decides who dies, so a rule does.
---@type Rule
return {
  on_hp_changed = function(character, change)
    if change.to <= 0 then
      character:tell("☠️ {name} has died. /start begins a new life.", { name = character })
      character:kill()
    end
  end,
}
