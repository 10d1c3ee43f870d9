local lives = require("wasteland.lib.lives")

local OLDEST_OF_EACH_PLACE = 10

---@type Command
return {
  description = "See the longest lives, without their sleep",
  subcommand_of = "world",
  kind = "self",
  despite = "all",
  section = "Other players",
  gives_way = true,
  run = function(ctx)
    local living = { ctx.character }
    for _, place in ipairs(game.places()) do
      for _, character in
        ipairs(place:characters({ played = true, hidden = false, limit = OLDEST_OF_EACH_PLACE }))
      do
        table.insert(living, character)
      end
    end
    local lines = { game.text("🏆 **The longest lives**") }
    for _, life in ipairs(lives.board(living)) do
      local rank = #lines
      local minutes = math.max(1, math.floor(life.seconds / 60))
      local values = { rank = rank, name = life.name, time = game.duration(minutes .. "m") }
      local is_alive = life.character and life.character.alive
      local template = is_alive and "{rank}. {name}: {time}, and alive" or "{rank}. {name}: {time} 🪦"
      -- The banned do not hunger, so they would outlive everybody.
      if not (life.player and game.account(life.player.user).ban) then
        table.insert(lines, game.text(template, values))
      end
    end
    ctx:reply(
      game.lines(lines),
      { buttons = { { label = "🪦 Graveyard", command = "graveyard" } }, back = true }
    )
  end,
}
