local people = require("core.lib.people")
local sanctions = require("core.lib.sanctions")
local speech = require("core.lib.speech")

local MOST_CHARACTERS = 200

---@type Command
return {
  description = "Tell the staff about a player",
  world = "shared",
  who = "characters",
  kind = "self",
  despite = "all",
  section = "Other players",
  gives_way = true,
  cooldown = "1m",
  args = {
    { name = "name", type = "person" },
    { name = "reason", type = "text", optional = true, description = "What they did" },
  },
  run = function(ctx, args)
    local accused = args.name
    if people.user(accused) == ctx.player.user then
      game.refuse("That is you.")
    elseif utf8.len(args.reason or "") > MOST_CHARACTERS then
      game.refuse("A reason has at most {most} characters.", { most = MOST_CHARACTERS })
    end
    local lines, said = { args.reason or game.text("no reason given") }, speech.lately(accused.player)
    lines[2] = #said > 0 and game.text("They last said:\n{said}", { said = game.lines(said) }) or nil
    local words = game.lines(lines)
    game.record("report", { character = accused.character, by = ctx.character, words = words, secret = true })
    game.tell_staff(
      "🚩 {reporter} reports {name}: {words}",
      { reporter = ctx.character, name = people.label(accused), words = words },
      { buttons = sanctions.buttons(accused) }
    )
    local ignore = {
      label = game.text("🙈 Ignore {name}", accused),
      command = "ignore",
      args = { name = people.reference(accused) },
    }
    ctx:reply("The staff have been told. {name} has not.", accused, { buttons = { ignore }, back = true })
  end,
}
