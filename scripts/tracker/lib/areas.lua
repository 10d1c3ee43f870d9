-- What /damage and /heal share: dice that are rolled once, for however many targets.
local counters = require("tracker.lib.counters")
local damage = require("tracker.lib.damage")
local permissions = require("tracker.lib.permissions")
local report = require("tracker.lib.report")
local roster = require("tracker.lib.roster")

local areas = {}

---@param description string Of the amount.
---@param ... Argument Those that only one of them has.
---@return Argument[]
function areas.arguments(description, ...)
  return {
    damage.argument("amount", description),
    { name = "targets", type = "characters" },
    { name = "source", type = "character", keyword = "by", optional = true },
    counters.SPENDING,
    ...,
  }
end

--- The command's `before`.
---@param ctx Context
---@param args Values
function areas.check(ctx, args)
  permissions.check_reaches(ctx, permissions.source(ctx, args.source) --[[@as Character]], args.targets)
  if type(args.amount) == "string" then
    args.amount = damage.check(ctx, args.amount)
  end
end

--- Rolls the amount, acts on each target, and answers in one message.
---@param ctx Context
---@param args Values
---@param act fun(target: Character, roll: DamageRoll, lines: Lines)
function areas.each(ctx, args, act)
  local lines, mark, roll = {}, game.mark(), damage.roll(args.amount)
  -- One number, with a type or without, needs no sum.
  if type(args.amount) == "string" and not tonumber((args.amount:gsub("%b[]", ""))) then
    local line = game.text("🎲 {shown} = **{total}**", damage.values(roll))
    table.insert(lines, #roster.visible(args.targets) > 0 and line or game.secret(line))
  end
  for _, target in ipairs(args.targets) do
    -- A hook of an earlier target may have deleted this one.
    if target.exists then
      act(target, roll, lines)
    end
  end
  report.send(lines, ctx, mark)
end

return areas
