-- The order of turns as a message: one for the table, and one with the secrets for the GM.
local badges = require("tracker.lib.badges")
local fight = require("tracker.lib.fight")
local groups = require("tracker.lib.groups")
local health = require("core.lib.health")
local initiative = require("tracker.lib.initiative")
local pages = require("tracker.lib.pages")
local roster = require("tracker.lib.roster")
local turns = require("tracker.lib.turns")

local order = {}

---@param member Character
---@param for_gm boolean
---@return Text
local function line(member, for_gm)
  local encounter = member.encounter
  local has_turn = member.acting or encounter and table.find(groups.held(encounter), member)
  local notes = badges.states(member)
  table.insert(notes, 1, for_gm and health.numbers(member) or health.public(member))
  return game.text(
    has_turn and "▶ {count} **{name}**{icons} ({notes}){effects}"
      or "• {count} {name}{icons} ({notes}){effects}",
    {
      count = encounter and encounter:count(member) or initiative.planned(member) or "–",
      name = member,
      icons = badges.icons(member),
      effects = badges.names(member),
      notes = notes,
    }
  )
end

---@param members Character[]
---@return integer
local function page_of_turn(members)
  for position, member in ipairs(members) do
    if member.acting then
      return pages.holding(position)
    end
  end
  return 1
end

---@param ctx Context
---@param members Character[]
---@param page integer?
---@param for_gm boolean
local function send(ctx, members, page, for_gm)
  local encounter = fight.current()
  local shown, following = pages.slice(members, page or page_of_turn(members))
  local title = encounter and fight.round_name(encounter) or game.text("No fight yet")
  local lines = { game.text(for_gm and "**{title}** (for the GM)" or "**{title}**", { title = title }) }
  local buttons = {}
  for _, member in ipairs(shown) do
    table.insert(lines, line(member, for_gm))
    table.insert(buttons, { label = member, command = "view", args = { name = member } })
  end
  if following then
    table.insert(buttons, { label = "More…", command = "order", args = { page = following } })
  end
  if #shown > 0 then
    table.insert(buttons, { label = "✨ Apply", command = "pick_effect" })
  else
    table.insert(lines, game.text("Nobody is here. Players use /join, and the GM /add."))
  end
  if encounter and encounter.acting then
    table.insert(buttons, turns.button(encounter, "⏭ Next", "end_turn"))
  end
  ctx:reply(game.lines(lines), { buttons = buttons, gm = for_gm })
end

--- The members of the fight, or between fights everyone at the table.
---@return Character[]
function order.members()
  local encounter = fight.current()
  return encounter and encounter:order() or roster.all()
end

---@param ctx Context
---@param page? integer By default, the one that has the turn on it.
function order.show(ctx, page)
  local members = order.members()
  send(ctx, roster.visible(members), page, false)
  if not ctx.is_gm then
    return
  end
  for _, member in ipairs(members) do
    if member.hidden or health.is_secret(member) then
      send(ctx, members, page, true)
      return
    end
  end
end

return order
