-- The second step of the Apply button: a tick-box for each member.
local order = require("tracker.lib.order")
local pages = require("tracker.lib.pages")
local permissions = require("tracker.lib.permissions")
local roster = require("tracker.lib.roster")
local ticking = require("tracker.lib.ticking")

---@type Command
return {
  description = "Choose who gets an effect",
  world = "tables",
  hidden = true,
  tags = permissions.ACTING,
  despite = "all",
  args = {
    { name = "effect", type = "effect" },
    { name = "targets", type = "characters", optional = true },
    { name = "page", type = "integer", min = 1, optional = true },
  },
  run = function(ctx, args)
    local living = {}
    for _, member in ipairs(ctx.is_gm and order.members() or roster.visible(order.members())) do
      if member.alive then
        table.insert(living, member)
      end
    end
    local buttons = ticking.buttons("pick_targets", args, living)
    if args.targets then
      local chosen = { effect = args.effect, targets = args.targets }
      table.insert(buttons, { label = "✅ Done", command = "pick_duration", args = chosen })
    end
    local template = args.targets and "Who gets {effect}? So far: {ticked}."
      or "Who gets {effect}? Tick them."
    local values = { effect = game.term(args.effect.label), ticked = pages.abridge(args.targets or {}, ", ") }
    ctx:reply(template, values, { buttons = buttons, private = true })
  end,
}
