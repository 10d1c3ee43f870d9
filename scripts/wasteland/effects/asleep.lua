local lives = require("wasteland.lib.lives")

---@type Effect
return {
  name = "Asleep",
  icon = "💤",
  description = "Hunger waits until your next command.",
  tags = { "passing", "unannounced" },
  bearers = "character",
  stacking = "ignore",
  ends_on = "move",
  -- It goes on from where it was, or a nap now and then would end hunger for good.
  fields = { hunger_in = 0 },

  on_apply = function(effect, sleeper)
    effect.hunger_in = sleeper:timer("hunger")
    sleeper:cancel_timer("hunger")
    lives.consider(sleeper)
  end,

  on_remove = function(effect, sleeper)
    sleeper.data.slept = (sleeper.data.slept or 0) + effect.age
    if sleeper.alive and sleeper.player then
      sleeper:set_timer("hunger", string.format("%.1fs", math.max(1, effect.hunger_in)))
    end
  end,
}
