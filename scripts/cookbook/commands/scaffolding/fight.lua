---@type Command
return {
  description = "Start a fight with somebody",
  who = "characters",
  args = { { name = "foe", type = "character" } },
  run = function(ctx, args)
    local own, foe = ctx.character, args.foe
    if foe == own or not foe.alive or foe.encounter or foe.place ~= own.place then
      game.refuse("You cannot fight {foe} now.", args)
    end
    ctx:reply("You square up to {foe}.", args)
    local encounter = own.place:begin({
      { character = own, count = own:stat("speed") },
      { character = foe, count = foe:stat("speed") },
    })
    encounter:next()
  end,
}
