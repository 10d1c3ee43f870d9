-- Hunger and rest are timers rather than effects, so that a healthy survivor has no statuses.
local stamina = require("wasteland.lib.stamina")

---@type Rule
return {
  on_spawn = function(character)
    if character.player then
      character:set_timer("hunger")
    end
  end,

  on_death = function(character)
    character:cancel_timer("hunger")
    character:cancel_timer("recover")
  end,

  timers = {
    hunger = {
      every = { setting = "hunger_every" },
      run = function(character)
        character:damage(1, { kind = "hunger", cause = "hunger" })
      end,
    },

    recover = {
      every = { setting = "stamina_every" },
      run = function(character)
        stamina.add(character, 1)
        if character:base("stamina") >= stamina.FULL then
          character:cancel_timer("recover")
        end
      end,
    },
  },
}
