-- Tells whoever plays or keeps a character what its effects do unasked.
local effects = require("core.lib.effects")
local health = require("core.lib.health")

---@type Rule
return {
  on_digest = function(character, lines)
    if settings.tick_notices then
      local values = { name = character, health = health.public(character) }
      values.lines = game.lines(effects.digest(lines))
      character:tell("**{name}** ({health})\n{lines}", values, { importance = "routine" })
    end
  end,

  on_remove = function(effect, target, reason)
    local owner = target.kind == "item" and target.holder or target
    if reason == "expired" and owner.kind == "character" and owner.alive then
      local is_last = target:stacks(effect.definition) == 0
      local template = is_last and "{effect} on {target} has ended." or "One {effect} on {target} has ended."
      owner:tell(template, { effect = effects.label(effect), target = target })
    end
  end,
}
