local screens = require("wasteland.lib.screens")

---@type Command
return {
  extends = "core:start",
  after = function(ctx)
    ctx.character:give("canned_beans", 3)
    ctx.character:give("clean_water")
    ctx:reply(
      "You reach the camp with three tins of beans and a bottle of water. Out here wounds do not heal by "
        .. "themselves: food and medicine are all that bring HP back."
    )
    screens.show(ctx.character)
  end,
}
