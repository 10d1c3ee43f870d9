-- The second step of the Apply button: a tick-box for each member.
local order = require("tracker.lib.order")
local pages = require("tracker.lib.pages")
local permissions = require("tracker.lib.permissions")
local roster = require("tracker.lib.roster")

--- The list with the member added or taken out, and whether it was in it.
---@param ticked Character[]
---@param member Character
---@return Character[]?
---@return boolean
local function toggled(ticked, member)
  local others = {}
  for _, character in ipairs(ticked) do
    if character ~= member then
      table.insert(others, character)
    end
  end
  local was_ticked = #others < #ticked
  if not was_ticked then
    table.insert(others, member)
  end
  return #others > 0 and others or nil, was_ticked
end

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
    local shown, following = pages.slice(living, args.page)
    local buttons = {}
    for _, member in ipairs(shown) do
      local ticked, is_ticked = toggled(args.targets or {}, member)
      table.insert(buttons, {
        label = game.text(is_ticked and "☑ {name}" or "☐ {name}", { name = member }),
        command = "pick_targets",
        args = { effect = args.effect, targets = ticked, page = args.page },
        select = is_ticked and "Untick somebody" or "Tick members",
        many = not is_ticked,
      })
    end
    if following then
      local more = { effect = args.effect, targets = args.targets, page = following }
      table.insert(buttons, { label = "More…", command = "pick_targets", args = more })
    end
    if args.targets then
      local chosen = { effect = args.effect, targets = args.targets }
      table.insert(buttons, { label = "✅ Done", command = "pick_duration", args = chosen })
    end
    local template = args.targets and "Who gets {effect}? So far: {ticked}."
      or "Who gets {effect}? Tick them."
    local values = { effect = args.effect.label, ticked = pages.abridge(args.targets or {}, ", ") }
    ctx:reply(template, values, { buttons = buttons, private = true })
  end,
}
