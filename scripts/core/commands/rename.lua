local staff = require("core.lib.staff")

---@type Command
return {
  description = "Give a character another name",
  who = "gm",
  despite = "all",
  args = {
    { name = "name", type = "character" },
    { name = "new", type = "name", prompt = "Type the new name." },
  },
  run = function(ctx, args)
    local namesake = args.name.place:find(args.new)
    if namesake and namesake ~= args.name then
      game.refuse("There is already a {name} here. Choose another name.", { name = namesake })
    end
    staff.reply(ctx, args.name.player, game.text("{name} is now called **{new}**.", args))
    args.name.name = args.new
  end,
}
