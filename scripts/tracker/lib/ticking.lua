-- Choosing several members with buttons. Each button holds the choice so far, so nothing is stored.
local pages = require("tracker.lib.pages")

local ticking = {}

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

--- A tick-box for each, which runs the command again with other `targets`.
---@param command string
---@param args Values Its arguments now, with `targets` and `page`.
---@param members Character[]
---@return Button[]
function ticking.buttons(command, args, members)
  local shown, following = pages.slice(members, args.page)
  local buttons = {}
  for _, member in ipairs(shown) do
    local changed, is_ticked = table.clone(args), false
    changed.targets, is_ticked = toggled(args.targets or {}, member)
    table.insert(buttons, {
      label = game.text(is_ticked and "☑ {name}" or "☐ {name}", { name = member }),
      command = command,
      args = changed,
      select = is_ticked and "Untick somebody" or "Tick members",
      many = not is_ticked,
    })
  end
  if following then
    local more = table.clone(args)
    more.page = following
    table.insert(buttons, { label = "More…", command = command, args = more })
  end
  return buttons
end

return ticking
