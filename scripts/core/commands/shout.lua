local surroundings = require("core.lib.surroundings")

---@type Command
return {
  description = "Call for help, as far as the neighbouring places",
  world = "shared",
  who = "characters",
  kind = "speech",
  despite = { "fighting" },
  section = "Other players",
  gives_way = true,
  cooldown = "20s",
  run = function(ctx)
    local caller, place = ctx.character, ctx.place
    local values = { name = caller, place = place }
    values.words = game.text(caller:has_tag("downed") and "Help! I'm down!" or "Help!")
    local call = { here = {}, nearby = {} }
    game.emit("core:shouting", caller, call)
    ctx:reply("📣 **{name}**: {words}", values)
    place:announce("📣 **{name}**: {words}", values, { except = { caller }, buttons = call.here })
    for _, exit in ipairs(surroundings.exits(place)) do
      game
        .place(exit)
        :announce("📣 **{name}** calls from {place}: {words}", values, { buttons = call.nearby })
    end
  end,
}
