-- 0 HP is death, unless an earlier rule has put the character down instead.
local buttons = require("wasteland.lib.buttons")
local causes = require("core.lib.causes")
local ground = require("wasteland.lib.ground")
local places = require("wasteland.lib.places")
local wildlife = require("wasteland.lib.wildlife")

---@type Rule
return {
  -- Last, so that a pack such as permadeath can step in without either depending on the other.
  priority = -10,

  on_hp_changed = {
    hp_at_most = 0,
    run = function(character, change)
      if character.hp <= 0 and not character:has_tag("downed") then
        character:kill(causes.blame(change.hit))
      end
    end,
  },

  on_death = function(character, death)
    local place = character.place
    if wildlife.is_creature(character) or places.is(place, "afterlife") then
      return
    end
    for _, item in ipairs(character:items()) do
      item:move(place)
    end
    ground.sweep(place)
    local text = game.text(
      "☠️ **{name}** has died. Cause: {cause}.",
      { name = character, cause = causes.in_words(death) }
    )
    place:announce(text, { importance = "important", except = { character } })
    character:tell(text, { importance = "important", buttons = character.player and { buttons.START } })
  end,
}
