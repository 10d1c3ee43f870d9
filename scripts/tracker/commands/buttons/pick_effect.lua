-- The first step of the Apply button. Each step keeps the choices so far in its buttons, and stores nothing.
local pages = require("tracker.lib.pages")
local permissions = require("tracker.lib.permissions")

--- The conditions and the other effects, each by name.
---@param for_gm boolean Whether secret ones are among them.
---@return Definition[] conditions
---@return Definition[] others
local function on_offer(for_gm)
  local conditions, others = {}, {}
  local definitions = game.definitions("effect")
  table.sort(definitions, function(a, b)
    return a.gives_way == b.gives_way and a.name < b.name or b.gives_way and not a.gives_way
  end)
  for _, definition in ipairs(definitions) do
    local is_listed = not (
      definition.hidden
      or definition.tags.instant
      or definition.id == "tracker:improvised"
    )
    if is_listed and (for_gm or not definition.secret) then
      table.insert(definition.tags.condition and conditions or others, definition)
    end
  end
  return conditions, others
end

---@type Command
return {
  description = "Choose an effect to apply",
  world = "tables",
  hidden = true,
  tags = permissions.ACTING,
  despite = "all",
  args = {
    { name = "targets", type = "characters", optional = true },
    { name = "list", type = "choice", choices = { "conditions", "others" }, default = "conditions" },
    { name = "page", type = "integer", min = 1, optional = true },
  },
  run = function(ctx, args)
    local conditions, others = on_offer(ctx.is_gm)
    local shown, following = pages.slice(args.list == "others" and others or conditions, args.page)
    local buttons = {}
    for _, definition in ipairs(shown) do
      table.insert(buttons, {
        label = definition.label,
        command = args.targets and "pick_duration" or "pick_targets",
        args = { effect = definition, targets = args.targets },
        select = "Choose an effect",
      })
    end
    if following then
      local more = { targets = args.targets, list = args.list, page = following }
      table.insert(buttons, { label = "More…", command = "pick_effect", args = more })
    end
    if args.list == "conditions" and #others > 0 then
      local rest = { targets = args.targets, list = "others" }
      table.insert(buttons, { label = "Other effects…", command = "pick_effect", args = rest })
    end
    ctx:reply("Which effect?", {}, { buttons = buttons, private = true })
  end,
}
