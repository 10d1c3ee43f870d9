-- Tells whoever plays or keeps a character what its effects do unasked.
local effects = require("core.lib.effects")
local health = require("core.lib.health")

---@type Rule
return {
  on_digest = {
    when_sent = true,
    run = function(character, lines)
      if settings.tick_notices then
        local values = { name = character, health = health.public(character) }
        values.lines = game.lines(effects.digest(lines))
        character:tell("**{name}** ({health})\n{lines}", values, { importance = "routine" })
      end
    end,
  },

  on_remove = function(effect, target, reason, ending)
    local owner = effects.whom_to_tell(target, reason, ending)
    if owner and not effect.definition.tags.unannounced then
      local notice = effects.ended(effect, owner, ending)
      owner:tell(notice)
    end
  end,
}
