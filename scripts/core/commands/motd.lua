local motd = require("core.lib.motd")
local people = require("core.lib.people")

local MOST_CHARACTERS = 1000

---@param ctx Context
---@param text string
local function set(ctx, text)
  if not ctx.is_moderator then
    game.refuse("Only a moderator can change it.")
  elseif utf8.len(text) > MOST_CHARACTERS then
    game.refuse("A message of the day has at most {most} characters.", { most = MOST_CHARACTERS })
  end
  people.check_not_muted(ctx)
  motd.set(not game.means(text, "off") and text or nil)
  game.record("staff", { by = ctx.player, what = game.verb("motd"), words = text, secret = true })
end

---@type Command
return {
  description = "Show the message of the day",
  subcommand_of = "world",
  world = "shared",
  kind = "self",
  despite = "all",
  gives_way = true,
  args = {
    { name = "text", type = "text", optional = true, description = "For moderators: a new one, or off" },
  },
  run = function(ctx, args)
    if args.text then
      set(ctx, args.text)
    end
    motd.is_news_to(ctx.player)
    ctx:reply(motd.text() or game.text("There is no message of the day."))
  end,
}
