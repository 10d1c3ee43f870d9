local causes = require("core.lib.causes")
local downed = require("permadeath.lib.downed")

---@type Effect
return {
  name = "Incapacitated",
  icon = "😵",
  description = "Can only speak and look at themselves, and dies when this runs out.",
  -- Other packs look for this tag, so that they need not depend on this one.
  tags = { "downed" },
  duration = "2m",
  stacking = "ignore",
  blocks = "all",
  allows = { "self", "speech" },
  cured_by = { "smelling_salts" },
  fields = { cause = "injuries", by_player = false },

  on_damage = function(_, target, hit)
    hit.amount = 0
    if hit.kind == "attack" then
      target:kill(causes.blame(hit))
    end
  end,

  on_heal = function(_, _, hit)
    hit.amount = 0
  end,

  -- Nobody could have come to help while the host was down.
  on_restart = function(effect)
    effect:remove()
  end,

  on_remove = function(effect, target, reason)
    if reason == "expired" then
      target:kill({ cause = effect.cause, by_player = effect.by_player })
    elseif reason ~= "death" then
      target.hp = math.max(target.hp, reason == "cured" and settings.revived_hp or 1)
      downed.announce_rise(target)
    end
  end,
}
