---@type Rule
return {
  before_command = function(ctx)
    if ctx.command.key == "wave" and ctx.character and ctx.character:has("curse") then
      game.refuse("The cursed may not wave.")
    end
  end,
  on_refuse = function(ctx, refusal)
    if refusal.reason == "blocked" then
      ctx.character:damage(1)
      ctx:reply("Not while {effect}, {name}.", { effect = refusal.effect, name = ctx.character })
    end
  end,
  on_target = function(ctx, name)
    if name ~= "wounded" then
      return nil
    end
    local wounded = {}
    for _, character in ipairs(ctx.place:characters()) do
      if character.hp < character:stat("max_hp") then
        table.insert(wounded, character)
      end
    end
    return wounded
  end,
}
