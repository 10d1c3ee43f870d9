-- Saying whose turn it is, and passing it on.
local badges = require("tracker.lib.badges")
local delays = require("tracker.lib.delays")
local fight = require("tracker.lib.fight")
local health = require("core.lib.health")
local roster = require("tracker.lib.roster")
local waiting = require("tracker.lib.waiting")

local turns = {}

local MOST_ACT_BUTTONS = 10

--- A button that works only during the present turn, so that a second press cannot end the next one.
---@param encounter Encounter
---@param label string
---@param command "end_turn"|"stop_here"
---@return Button
function turns.button(encounter, label, command)
  return { label = label, command = command, args = { turn = encounter.data.turn or 0 } }
end

---@param encounter Encounter
---@param turn integer What `turns.button` stored.
function turns.check_current(encounter, turn)
  if turn ~= (encounter.data.turn or 0) then
    game.refuse("That turn is over. /order shows whose it is now.")
  end
end

--- The one whose turn it is, if the caller may speak for them. It names nobody, who might be hidden.
---@param ctx Context
---@param encounter Encounter
---@return Character
function turns.own(ctx, encounter)
  local member = encounter.acting
  if not ctx.is_gm and (member == nil or member.player ~= ctx.player) then
    game.refuse("It is not your turn.")
  end
  return member or game.refuse("Nobody has the turn. /next gives it to someone.")
end

---@param encounter Encounter
---@return Button[]
function turns.buttons(encounter)
  local buttons =
    { turns.button(encounter, "⏭ Next", "end_turn"), { label = "📋 Order", command = "order" } }
  for position, member in ipairs(roster.visible(waiting.members(encounter))) do
    if position <= MOST_ACT_BUTTONS then
      local label = game.text("⚡ Act: {name}", { name = member })
      table.insert(buttons, { label = label, command = "act", args = { name = member } })
    end
  end
  return buttons
end

--- Tells the table whose turn it is, or for a hidden member the GM alone.
---@param encounter Encounter
---@param member Character
function turns.announce(encounter, member)
  local values = {
    round = fight.round_name(encounter),
    name = member,
    health = health.public(member),
    icons = badges.icons(member),
  }
  values.turn = game.text("▶ {round}: it is **{name}**'s turn ({health}){icons}", values)
  local blocker = member:blocked_by("action")
  if blocker then
    values.blocker = blocker
    member:tell("{turn}\n{name} is {blocker} and cannot act.", values, {
      mention = member.player,
      buttons = {
        turns.button(encounter, "Skip", "end_turn"),
        turns.button(encounter, "Stop here", "stop_here"),
      },
    })
  else
    member:tell(values.turn, { buttons = turns.buttons(encounter), mention = member.player })
  end
end

--- A turn has begun or been taken up again, which puts the last one's buttons out of date.
---@param encounter Encounter
---@param member Character
function turns.open(encounter, member)
  encounter.data.turn = (encounter.data.turn or 0) + 1
  turns.announce(encounter, member)
end

--- Passes the turn on. Use it in place of `encounter:next`, which knows nothing of those who delay.
---@param encounter Encounter
---@param pause? boolean Whether the present turn is being delayed.
function turns.advance(encounter, pause)
  local member = delays.upcoming(encounter)
  local wait = member and waiting.of(member)
  if not member or not wait or wait.kind ~= "delay" then
    encounter:next({ pause = pause })
  elseif wait.is_placed and encounter:has_acted(member) then
    if delays.resume(encounter, member, pause) then
      turns.open(encounter, member)
    end
  elseif delays.recall(encounter, member, pause) then
    encounter:next()
  end
end

--- Ends the present turn for /next and its buttons.
---@param ctx Context
---@param encounter Encounter
function turns.pass(ctx, encounter)
  local former = encounter.acting
  if not ctx.is_gm then
    former = turns.own(ctx, encounter)
  end
  turns.advance(encounter)
  if not encounter.exists then
    return
  elseif encounter.acting == nil then
    ctx:reply("Nobody is left to take a turn. /end closes the fight.")
  elseif encounter.acting.hidden and former and former.exists then
    -- Players hear nothing of the new turn, and would think that the command was lost.
    ctx:reply("{name}'s turn is over.", { name = former })
  end
end

return turns
