-- The file's name is the verb: /gather.
---@type Command
return {
  description = "Pick what grows here",
  who = "characters",
  cooldown = "30s",
  run = function(ctx)
    local grows = ctx.place.definition.fields.grows
    if grows == nil then
      game.refuse("Nothing grows here.")
    end
    local item = ctx.character:give(grows)
    -- A string among the values is shown as it is. A term can be translated.
    ctx:reply("You pick: {item}.", { item = game.term(item.definition.label) }, {
      buttons = {
        { label = game.text("Use {item}", { item = item }), command = "use", args = { item = item } },
        { label = "👀 Look around", command = "look" },
      },
    })
  end,
}
