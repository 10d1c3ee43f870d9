-- core's notices of ticks and endings, made to honour /notify and to warn of an ending.
local buttons = require("wasteland.lib.buttons")
local effects = require("core.lib.effects")
local health = require("core.lib.health")
local notices = require("wasteland.lib.notices")

---@type Rule
return {
  overrides = "core:notices",

  on_digest = {
    when_sent = true,
    run = function(character, lines)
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
  },

  on_remove = function(effect, target, reason, ending)
    local owner = effects.whom_to_tell(target, reason, ending)
    if owner and notices.wants(owner, "important") then
      local notice, is_last = effects.ended(effect, owner, ending)
      if is_last or notices.wants(owner, "all") then
        owner:tell(notice)
      end
    end
  end,
}
