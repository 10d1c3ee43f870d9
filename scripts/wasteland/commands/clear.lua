local effects = require("core.lib.effects")
local targets = require("core.lib.targets")

---@type Command
return {
  overrides = "core:clear",
  description = "Take every effect away, except learned perks",
  paged = true,
  run = function(ctx, args)
    targets.each(ctx, args.targets, function(target)
      local template = "{target} has no effects."
      for _, effect in ipairs(effects.stored(target)) do
        -- Removing one affliction may take Overwhelmed with it.
        if effect.exists and not effect.definition.tags.perk then
          effect:remove()
          template = "Cleared the effects of {target}."
        end
      end
      return template
    end)
  end,
}
