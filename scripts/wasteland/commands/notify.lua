local buttons = require("wasteland.lib.buttons")
local notices = require("wasteland.lib.notices")

local LEVELS = { "all", "important", "off" }
local MEANINGS = {
  all = "every loss of HP, and effects that end or are about to",
  important = "attacks, damage when you are near death, and effects that end",
  off = "only fights, going down and death",
}

---@type Command
return {
  description = "Choose how much you are told between fights",
  section = "Your account",
  who = "characters",
  despite = { "fighting" },
  args = { { name = "level", type = "choice", choices = LEVELS, optional = true } },
  run = function(ctx, args)
    if args.level then
      notices.choose(ctx.player, args.level)
    end
    local level, list = notices.level(ctx.player), {}
    for _, other in ipairs(LEVELS) do
      if other ~= level then
        local label = game.text("Notices: {level}", { level = game.term(other) })
        table.insert(list, { label = label, command = "notify", args = { level = other } })
      end
    end
    table.insert(list, buttons.back(ctx.character))
    ctx:reply(
      "🔔 Notices: **{level}** ({meaning}).",
      { level = game.term(level), meaning = game.term(MEANINGS[level]) },
      { buttons = list }
    )
  end,
}
