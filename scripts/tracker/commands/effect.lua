local counters = require("tracker.lib.counters")
local effects = require("core.lib.effects")
local improvising = require("tracker.lib.improvising")
local permissions = require("tracker.lib.permissions")
local powers = require("tracker.lib.powers")
local sides = require("tracker.lib.sides")
local targets = require("core.lib.targets")

--- A player who may write a power may also type what it would do, for allies and for a while.
---@param source Character
---@param args Values
local function check_may_improvise(source, args)
  if settings.players_improvise or powers.is_in_use(source) then
    return
  elseif not settings.players_edit then
    game.refuse("Only the GM can make up effects at this table.")
  end
  for _, target in ipairs(args.targets) do
    local holder = permissions.carrier(target)
    if holder.kind ~= "character" or not sides.are_allied(source, holder) then
      game.refuse(
        "Only the GM can make up an effect on {target}. /power writes one on your sheet.",
        { target = target }
      )
    end
  end
  if (args.duration or "forever") == "forever" and args.stats.once == nil then
    game.refuse("Only the GM can make up an effect without an end. Give it one, as in: for 1m")
  end
end

---@type Command
return {
  description = "Make up an effect, with no file",
  world = "tables",
  tags = permissions.SPENDING,
  despite = "all",
  args = {
    { name = "name", type = "name", prompt = "What is the effect called?" },
    { name = "targets", type = "bearers" },
    { name = "duration", type = "duration", keyword = "for", optional = true },
    { name = "source", type = "character", keyword = "by", optional = true },
    {
      name = "stats",
      type = "pairs",
      optional = true,
      description = "Such as init=+2 type=morale, saves=+1d4 or resist=fire",
    },
    { name = "secret", type = "flag", description = "Only GMs know of it" },
    counters.SPENDING,
  },
  before = function(ctx, args)
    local source = permissions.source(ctx, args.source) --[[@as Character]]
    if not ctx.is_gm and args.secret then
      game.refuse("Only the GM can make an effect secret.")
    elseif not ctx.is_gm then
      check_may_improvise(source, args)
    end
    permissions.check_reaches(ctx, source, args.targets)
  end,
  run = function(ctx, args)
    local options = improvising.read(ctx, args.stats)
    options.name, options.duration, options.secret = args.name, args.duration, args.secret
    options.source = permissions.source(ctx, args.source)
    local name = game.text("{name}", args)
    -- For the `after` of packs that extend this command.
    args.landed = {}
    targets.each(ctx, args.targets, function(target)
      local effect, outcome, reason = target:apply("improvised", options)
      if effect == nil then
        return "{name} does not take hold on {target}: {reason}.",
          { name = args.secret and game.secret(name) or name, reason = game.term(reason or outcome) }
      end
      local values = { effect = effects.label(effect), time = effects.time_left(effect) }
      table.insert(args.landed, effect)
      if effect.moves_max_hp and target.kind == "character" then
        target.hp = math.min(target.hp, target:stat("max_hp"))
      end
      return "{target} gains {effect} ({time}).", values
    end)
    return args.landed
  end,
}
