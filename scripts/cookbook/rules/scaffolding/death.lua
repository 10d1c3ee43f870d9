---@type Rule
return {
  on_hp_changed = {
    hp_at_most = 0,
    run = function(character)
      if character.hp <= 0 then
        character.place:announce("**{name}** dies.", { name = character })
        character:kill()
      end
    end,
  },
}
