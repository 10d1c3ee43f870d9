local staff = require("core.lib.staff")

---@type Command
return {
  description = "Delete a character, with its items and effects",
  who = "gm",
  despite = "all",
  args = { { name = "name", type = "character" } },
  run = function(ctx, args)
    local encounter = args.name.acting and args.name.encounter
    staff.reply(ctx, args.name.player, game.text("Deleted {name}.", args))
    args.name:delete()
    if encounter and encounter.exists then
      encounter:next()
    end
  end,
}
