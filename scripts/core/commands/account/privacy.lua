local account = require("core.lib.account")

local KEPT = "🔒 **What is kept about you**\n"
  .. "• Your id and name on this platform, your characters and their things, your settings and your library, "
  .. "until you erase them.\n"
  .. "• Your language, as you chose it or as your app reports it, until you erase yourself.\n"
  .. "• What happens to your characters, what staff do about you, and reports, for {time}. Staff can read these.\n"
  .. "• The last three things that you said, to go with a report. No other speech.\n"
  .. "• Notices that could not be delivered, for a week.\n"
  .. "An erasure leaves only your id, and only where it is banned, muted or ignored. It does not reach "
  .. "messages that were sent, or the owner's backups and logs."

---@param ctx Context
local function explain(ctx)
  local community = game.community()
  local id = game.text("Your id: `{user}`", { user = ctx.player.user })
  local parts = { game.text(KEPT, { time = community.history }), id, community.privacy }
  parts[#parts + 1] = community.contact and game.text("Contact: {contact}", community)
  local buttons = {
    { label = "📄 Get a copy", command = "privacy", args = { action = "copy" } },
    { label = "🗑️ Erase me…", command = "privacy", args = { action = "erase" } },
  }
  ctx:reply(game.join(parts, "\n\n"), { buttons = buttons, back = true, private = true })
end

---@param ctx Context
local function copy(ctx)
  local date = game.date()
  local hour = string.format("%s %d", date.text, date.hour)
  if ctx.player.data.copied_in == hour then
    game.refuse("You have had a copy this hour. Ask again in the next.")
  end
  ctx.player.data.copied_in = hour
  ctx:send_copy("📄 This is what is kept about you, in every world and at every table.")
  if game.is_table() then
    ctx:reply("It goes to you alone. If it does not come, ask me in a private chat.", {}, { private = true })
  end
end

---@param ctx Context
---@param is_confirmed boolean
local function erase(ctx, is_confirmed)
  if is_confirmed then
    game.erase(ctx.player.user)
    return ctx:reply("You are erased. Any further command makes you a new player.", {}, { private = true })
  end
  local keep = { label = "No, keep me", command = "privacy" }
  local confirm =
    { label = "Erase me for good", command = "privacy", args = { action = "erase", answer = "yes" } }
  ctx:reply(
    "This deletes your characters, history and library, in every world and at every table, "
      .. "and those of an account that is linked to this one. It cannot be undone.",
    {},
    -- The second tap of a double one lands on the second button.
    { buttons = { confirm, keep }, private = true }
  )
end

local command = account.command({
  description = "See what is kept about you, get a copy, or erase yourself",
  despite = { "all", "banned" },
  args = {
    { name = "action", type = "choice", choices = { "copy", "erase" }, optional = true },
    { name = "answer", type = "choice", keyword = "confirm", choices = { "yes" }, optional = true },
  },
  run = function(ctx, args)
    if args.action == "copy" then
      copy(ctx)
    elseif args.action == "erase" then
      erase(ctx, args.answer ~= nil)
    else
      explain(ctx)
    end
  end,
})
-- People look for it under this name.
command.subcommand_of = nil
return command
