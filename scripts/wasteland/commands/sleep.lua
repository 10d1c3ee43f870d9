local buttons = require("wasteland.lib.buttons")
local places = require("wasteland.lib.places")
local statuses = require("wasteland.lib.statuses")

---@type Command
return {
  description = "Be away in a safe place: hunger waits until your next command",
  who = "characters",
  section = "Surviving",
  gives_way = true,
  run = function(ctx)
    local character = ctx.character
    if not places.is(ctx.place, "safe") then
      game.refuse(
        "It is not safe to sleep here. The camp is.",
        {},
        { buttons = { buttons.TRAVEL, buttons.LOOK } }
      )
    end
    local lines =
      { game.text("💤 You sleep. Hunger waits until your next command, however long that takes.") }
    if #character:effects("affliction") > 0 then
      lines[2] = game.text(
        "⚠️ Afflictions do not wait. {statuses}",
        { statuses = statuses.summary(character) or "" }
      )
    end
    character:apply("asleep")
    local list =
      { { label = "🌅 Wake up", command = "look" }, { label = "🔕 Stop all messages", command = "stop" } }
    ctx:reply(game.lines(lines), { buttons = list })
  end,
}
