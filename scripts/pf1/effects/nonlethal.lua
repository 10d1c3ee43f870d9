local rest = require("pf1.lib.rest")

---@type Effect
return {
  name = "Nonlethal damage",
  icon = "🥊",
  description = "Staggers when it equals current HP, and knocks out beyond that. /nonlethal deals it.",
  tags = { "health" },
  stacking = "refresh",
  fields = { amount = 1 },
  implies = {
    {
      effect = "staggered",
      when = function(effect, target)
        return effect.amount == target.hp
      end,
    },
    {
      effect = "unconscious",
      when = function(effect, target)
        return effect.amount > target.hp
      end,
    },
  },
  modifiers = {
    {
      stat = "nonlethal",
      add = function(effect)
        return effect.amount
      end,
    },
  },
  every = "1h",
  on_tick = function(effect, target)
    rest.ease_nonlethal(effect, target:stat("hit_dice"))
  end,
  on_heal = function(effect, _, hit)
    rest.ease_nonlethal(effect, hit.amount)
  end,
}
