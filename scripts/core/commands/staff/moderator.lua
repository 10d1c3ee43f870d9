local people = require("core.lib.people")
local staff = require("core.lib.staff")

---@return Text
local function everyone()
  local lines = { game.text("**Staff**") }
  for _, user in ipairs(game.accounts()) do
    local account = game.account(user)
    local template = account.is_admin and "{name}: admin" or account.is_moderator and "{name}: moderator"
    lines[#lines + 1] = template and game.text(template, { name = people.label(account) }) or nil
  end
  return game.lines(lines)
end

return staff.command({
  description = "Make a player a moderator, or list the staff",
  who = "admin",
  args = {
    { name = "name", type = "person", optional = true },
    { name = "off", type = "flag", description = "Takes the role away" },
  },
  run = function(ctx, args)
    if args.name == nil then
      return ctx:reply(everyone(), { private = true })
    end
    local user, values = people.user(args.name), { name = people.label(args.name) }
    local account = game.account(user)
    if account.is_admin then
      game.refuse("{name} is an admin, which only the config changes.", values)
    elseif account.is_moderator == not args.off then
      game.refuse(args.off and "{name} is no moderator." or "{name} is a moderator already.", values)
    end
    game.appoint(user, not args.off)
    local reply = args.off and "{name} is no longer a moderator." or "{name} is now a moderator."
    local notice = args.off and "🛠️ You are no longer a moderator."
      or "🛠️ You are now a moderator. /help lists what you can do."
    ctx:reply(reply, values, { private = true })
    game.tell(user, game.text(notice), { importance = "important" })
  end,
})
