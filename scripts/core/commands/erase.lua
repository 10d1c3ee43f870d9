local people = require("core.lib.people")

---@type Command
return {
  description = "Erase a player, and all that is stored about them in every world",
  who = "admin",
  despite = "all",
  section = "Moderation",
  args = {
    {
      name = "player",
      type = "person",
      description = "A player or their character, or an id such as telegram:123",
    },
    { name = "answer", type = "choice", keyword = "confirm", choices = { "yes" }, optional = true },
  },
  run = function(ctx, args)
    local user = people.user(args.player)
    if args.answer then
      game.erase(user)
      if user ~= ctx.player.user then
        game.tell(user, "🛠️ An admin has erased you from the game, with all that was kept about you.")
      end
      ctx:reply("The player is erased.", {}, { private = true })
    else
      local confirm =
        { label = "Erase for good", command = "erase", args = { player = user, answer = "yes" } }
      ctx:reply(
        "This deletes {user} and their characters, in every world and at every table. It cannot be undone.",
        { user = people.label(args.player) },
        { buttons = { confirm }, private = true }
      )
    end
  end,
}
