local casting = require("srd5.lib.casting")
local exhaustion = require("srd5.lib.exhaustion")
local report = require("tracker.lib.report")

--- /apply has given the first level. This gives the rest, and says where each target stands.
---@param ctx Context
---@param args Values
local function deepen(ctx, args)
  local lines = {}
  for position = 1, #args.landed do
    local target = args.landed[position].bearer
    for _ = 2, args.levels do
      args.landed[#args.landed + 1] =
        target:apply(args.effect, { duration = args.duration, source = args.source })
    end
    local values = { name = target, level = exhaustion.describe(target) }
    table.insert(lines, game.text("{name} has {level}.", values))
  end
  report.send(lines, ctx)
end

---@type Command
return {
  extends = "core:apply",
  args = casting.ARGS,
  before = function(ctx, args)
    if args.effect.id == "srd5:exhaustion" then
      args.levels = exhaustion.take_levels(args.fields) or 1
    end
    casting.before(ctx, args)
  end,
  after = function(ctx, args)
    if args.levels then
      deepen(ctx, args)
    end
    casting.after(ctx, args)
  end,
}
