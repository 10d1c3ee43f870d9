local revival = require("core.lib.revival")

---@type Rule
return {
  world = "shared",
  on_dying = function(character)
    if character.player or character.keeper then
      revival.remember(character)
    end
  end,
}
