---@type Command
return {
  description = "Make characters, each with these effects. With the word kept, you are their keeper",
  who = "admin",
  args = {
    { name = "count", type = "integer" },
    { name = "effects", type = "text", optional = true },
  },
  run = function(ctx, args)
    local first = game.data.made or 0
    for number = first + 1, first + args.count do
      local character = ctx.place:spawn({ name = "C" .. number, hp = 1000000 })
      for effect in (args.effects or ""):gmatch("%S+") do
        if effect == "kept" then
          character.keeper = ctx.player
        else
          character:apply(effect)
        end
      end
    end
    game.data.made = first + args.count
  end,
}
