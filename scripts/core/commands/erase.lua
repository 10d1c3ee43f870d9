---@type Command
return {
  description = "Erase a player, and all that is stored about them in every world",
  who = "admin",
  despite = "all",
  args = {
    { name = "player", type = "text", description = "A player's name, or an id such as telegram:123" },
    { name = "answer", type = "choice", keyword = "confirm", choices = { "yes" }, optional = true },
  },
  run = function(ctx, args)
    -- An id also reaches somebody who has played only in other worlds.
    local user = args.player:match("^%l+:%d+$") or ctx:read("player", args.player).user
    if args.answer then
      game.erase(user)
      ctx:reply("The player is erased.", {}, { private = true })
    else
      local confirm =
        { label = "Erase for good", command = "erase", args = { player = user, answer = "yes" } }
      ctx:reply(
        "This deletes {user} and their characters, in every world and at every table. It cannot be undone.",
        { user = user },
        { buttons = { confirm }, private = true }
      )
    end
  end,
}
