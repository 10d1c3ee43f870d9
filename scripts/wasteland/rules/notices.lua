-- core's notices of ticks and endings, made to honour /notify and to warn of an ending.
local buttons = require("wasteland.lib.buttons")
local effects = require("core.lib.effects")
local health = require("core.lib.health")
local notices = require("wasteland.lib.notices")

---@type Rule
return {
  overrides = "core:notices",

  on_digest = function(character, lines)
    if settings.tick_notices and notices.wants_damage(character) then
      local digest = game.lines(effects.digest(lines))
      if character.encounter and character.player then
        character:tell(digest)
      else
        character:tell(
          "**{name}** ({health})\n{digest}",
          { name = character, health = health.numbers(character), digest = digest },
          { importance = "routine", buttons = character.player and buttons.cures(character) }
        )
      end
    end
    for _, line in ipairs(lines) do
      notices.warn_if_ending(character, line.definition)
    end
  end,

  on_remove = function(effect, target, reason)
    local owner = target.kind == "item" and target.holder or target
    if reason == "expired" and owner.kind == "character" and owner.alive then
      local is_last = target:stacks(effect.definition) == 0
      if notices.wants(owner, is_last and "important" or "all") then
        local template = is_last and "{effect} on {target} has ended."
          or "One {effect} on {target} has ended."
        owner:tell(template, { effect = effects.label(effect), target = target })
      end
    end
  end,
}
