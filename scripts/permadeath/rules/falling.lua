local downed = require("permadeath.lib.downed")

---@type Rule
return {
  -- Ahead of a game's own rule for 0 HP, which then finds the player tagged `downed`.
  priority = 10,

  before_apply = {
    effects = "incapacitated",
    run = function(application)
      if application.target.kind ~= "character" then
        application.cancel = "it needs a character"
      end
    end,
  },

  on_hp_changed = {
    hp_at_most = 0,
    run = function(character, change)
      if character.hp > 0 then
        if change.from <= 0 then
          character:remove("incapacitated")
        end
      elseif character.player then
        downed.fall(character, change.hit)
      end
    end,
  },
}
