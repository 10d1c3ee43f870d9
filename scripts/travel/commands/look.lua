local views = require("travel.lib.views")

---@type Command
return {
  description = "See where you are, and where you can go",
  back = "↩️ Back",
  world = "shared",
  who = "characters",
  kind = "self",
  despite = { "dead", "fighting" },
  run = function(ctx)
    ctx:reply(views.place(ctx.character))
  end,
}
