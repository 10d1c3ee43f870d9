local screens = require("wasteland.lib.screens")

---@type Command
return {
  description = "See where you are, and what you can do",
  back = "↩️ Back",
  section = "Getting around",
  who = "characters",
  despite = { "fighting" },
  run = function(ctx)
    ctx:reply(screens.present(ctx.character))
  end,
}
