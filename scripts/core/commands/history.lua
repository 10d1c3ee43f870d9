local histories = require("core.lib.histories")
local people = require("core.lib.people")

---@type Command
return {
  description = "Show what has happened to your character, and why",
  subcommand_of = "world",
  world = "shared",
  kind = "self",
  despite = "all",
  gives_way = true,
  args = {
    { name = "name", type = "person", optional = true, description = "An earlier life, or for staff anyone" },
    histories.BEFORE,
  },
  run = function(ctx, args)
    local person = args.name or game.account(ctx.player.user)
    if person.player ~= ctx.player and not ctx.is_moderator then
      game.refuse("You can only read your own history.")
    end
    -- A player's runs through all their lives, and an earlier life's name picks that one out.
    local is_present_life = person.user and (not person.player or person.player.character == person.character)
    local filter = is_present_life and { user = person.user } or { character = person.character }
    filter.before = args.before
    histories.reply(ctx, filter, {
      title = game.text("📜 **The history of {name}**", { name = person.character or person.name }),
      args = { name = args.name and people.reference(person) },
    })
  end,
}
