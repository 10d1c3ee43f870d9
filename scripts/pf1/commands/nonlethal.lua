local effects = require("core.lib.effects")
local permissions = require("tracker.lib.permissions")
local targets = require("core.lib.targets")

---@param target Character
---@param id string
---@return EffectInstance?
local function evident(target, id)
  return target:has(id) and effects.known(target:effects(id))[1] or nil
end

---@type Command
return {
  description = "Deal nonlethal damage",
  world = "tables",
  tags = permissions.ACTING,
  despite = "all",
  args = {
    { name = "amount", type = "integer", min = 0 },
    { name = "targets", type = "characters" },
  },
  run = function(ctx, args)
    permissions.check_reaches(ctx, ctx.character, args.targets)
    targets.each(ctx, args.targets, function(target)
      if not target.alive then
        return "{target} is dead already."
      elseif target:stat("nonliving") > 0 then
        return "{target} takes no nonlethal damage."
      end
      target:damage(args.amount, { nonlethal = true })
      local state = evident(target, "unconscious") or evident(target, "staggered")
      local template = state and "{target} takes {amount} nonlethal damage, and is {state} ({health})."
        or "{target} takes {amount} nonlethal damage ({health})."
      return template, { amount = args.amount, state = state and game.term(state.definition.label) }
    end)
  end,
}
