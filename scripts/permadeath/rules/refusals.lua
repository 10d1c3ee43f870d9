-- Tells the downed and the dead why they cannot act.
local downed = require("permadeath.lib.downed")

---@type Rule
return {
  priority = 10,

  on_refuse = function(ctx, refusal)
    if refusal.reason == "dead" then
      print("refused a command from the dead:", ctx.player.user, ctx.command.id)
      ctx:reply(
        "👻 You are dead, and the world is out of reach. /say talks to the other dead, and /start begins a new life.",
        {},
        { buttons = { { label = "🌅 Start a new life", command = "start" } } }
      )
    elseif refusal.effect and refusal.effect.definition == game.definition("effect", "incapacitated") then
      ctx:reply(
        "😵 You are incapacitated: you can only speak and look at yourself. Without smelling salts, you die in {time}.",
        { time = refusal.effect.remaining },
        { buttons = { downed.CALL_FOR_HELP } }
      )
    end
  end,
}
