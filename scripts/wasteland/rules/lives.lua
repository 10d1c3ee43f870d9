local lives = require("wasteland.lib.lives")

---@type Rule
return {
  on_load = lives.start_timing,
  on_erase = lives.forget,
  events = { ["core:restored"] = lives.resume },

  on_spawn = function(character)
    if character.player then
      lives.begin(character)
    end
  end,

  on_death = function(character)
    if character.player then
      lives.finish(character)
    end
  end,
}
