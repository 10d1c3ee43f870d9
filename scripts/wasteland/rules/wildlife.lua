local places = require("wasteland.lib.places")
local wildlife = require("wasteland.lib.wildlife")

---@type Rule
return {
  -- Also after a reload, so that a place which was just written gets its creatures.
  on_load = function()
    for _, place in ipairs(game.places()) do
      if places.fields(place).creatures and place:timer("roam") == nil then
        wildlife.tend(place)
        place:set_timer("roam")
      end
    end
  end,

  timers = {
    roam = { every = { setting = "roam_every" }, run = wildlife.tend },
  },
}
