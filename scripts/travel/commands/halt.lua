---@type Command
return {
  description = "Give up the journey that you are on",
  world = "shared",
  who = "characters",
  despite = { "fighting" },
  -- Setting out gives a button for it, and in many games no journey takes time.
  hidden = true,
  run = function(ctx)
    if ctx.character:remove("travelling") == 0 then
      game.refuse("You are not on a journey.")
    end
    ctx:reply("✋ You turn back, and stay at {place}.", { place = ctx.place })
    game.emit("travel:halted", ctx.character)
  end,
}
