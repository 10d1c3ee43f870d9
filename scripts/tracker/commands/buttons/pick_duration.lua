-- The last step of the Apply button. Its buttons are plain /apply commands.
local pages = require("tracker.lib.pages")
local permissions = require("tracker.lib.permissions")

local DURATIONS = {
  { label = "1 round", duration = "1 round" },
  { label = "2 rounds", duration = "2 rounds" },
  { label = "3 rounds", duration = "3 rounds" },
  { label = "4 rounds", duration = "4 rounds" },
  { label = "5 rounds", duration = "5 rounds" },
  { label = "1 minute", duration = "10 rounds" },
  { label = "10 minutes", duration = "10m" },
  { label = "1 hour", duration = "1h" },
  { label = "Until their next turn ends", duration = "until end of target" },
  { label = "Until removed", duration = "forever" },
}

---@type Command
return {
  description = "Choose how long an effect lasts",
  world = "tables",
  hidden = true,
  tags = permissions.ACTING,
  despite = "all",
  args = {
    { name = "effect", type = "effect" },
    { name = "targets", type = "characters" },
  },
  run = function(ctx, args)
    local buttons = {}
    if args.effect.duration ~= "forever" then
      local label = game.text("As usual ({duration})", args.effect)
      table.insert(buttons, { label = label, command = "apply", args = args })
    end
    for _, choice in ipairs(DURATIONS) do
      local chosen = { effect = args.effect, targets = args.targets, duration = choice.duration }
      table.insert(buttons, { label = choice.label, command = "apply", args = chosen })
    end
    local values = { effect = game.term(args.effect.label), targets = pages.abridge(args.targets, ", ") }
    ctx:reply("{effect} on {targets}: for how long?", values, { buttons = buttons, private = true })
  end,
}
