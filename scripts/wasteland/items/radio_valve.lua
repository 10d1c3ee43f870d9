local goals = require("wasteland.lib.goals")

---@type Item
return {
  name = "Radio Valve",
  icon = "📻",
  description = "The one part that the camp's radio lacks. Use it there.",
  on_use = function(_, user)
    if user.place ~= game.place("camp") then
      game.refuse("The radio is at the camp.")
    end
    user.place:announce(
      "📻 **{name}** seats the valve. The radio hums, hisses, and then a voice says: “We hear you. Hold on.”",
      { name = user }
    )
    goals.reach(user, "radio")
  end,
}
