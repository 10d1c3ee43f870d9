-- Passing the turn on.
local announcements = require("tracker.lib.announcements")
local cues = require("tracker.lib.cues")
local delays = require("tracker.lib.delays")
local fight = require("tracker.lib.fight")
local groups = require("tracker.lib.groups")
local permissions = require("tracker.lib.permissions")
local roster = require("tracker.lib.roster")
local sharing = require("tracker.lib.sharing")
local waiting = require("tracker.lib.waiting")

local turns = {}

-- Packs know these by this module's name.
turns.button, turns.buttons, turns.announce = announcements.button, announcements.buttons, announcements.turn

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

--- Who delays or readies: the one named, or else all who have the turn and can act.
---@param ctx Context
---@param encounter Encounter
---@param named Character?
---@return Character[]
function turns.doers(ctx, encounter, named)
  local acting, able = turns.own(ctx, encounter), sharing.able(encounter)
  if named and not table.find(sharing.members(encounter), named) then
    game.refuse("It is not {name}'s turn.", { name = named })
  end
  local doers = named and { named } or #able > 0 and able or { acting }
  for _, doer in ipairs(doers) do
    permissions.check_owns(ctx, doer)
    permissions.check_able(doer)
    if waiting.can_come_in(doer) then
      game.refuse("{name} has readied an action already.", { name = doer })
    end
  end
  return doers
end

--- Whether it cannot act and nobody needs asking: its group has had its turn, or the table skips the fallen.
---@param encounter Encounter
---@param member Character
---@return boolean
local function is_passed_over(encounter, member)
  local turn = sharing.key(encounter, member)
  if not member:blocked_by("action") then
    return false
  elseif turn and turn == encounter.data.shared_turn then
    return true
  end
  -- Somebody must be left to stop at.
  for _, other in ipairs(settings.skip_fallen and roster.is_defeated(member) and encounter:order() or {}) do
    if other.alive and not roster.is_defeated(other) then
      return true
    end
  end
  return false
end

--- A turn has begun or been taken up again, which puts the last one's buttons out of date.
---@param encounter Encounter
---@param member Character
function turns.open(encounter, member)
  encounter.data.turn, encounter.data.onward = (encounter.data.turn or 0) + 1, nil
  encounter.data.shared_turn = sharing.key(encounter, member)
  cues.give(encounter, member)
  turns.announce(encounter, member)
end

--- A turn has started: opens it, or leaves word for `go_on` to `skip` it, `share` it or have it `yield`.
---@param encounter Encounter
---@param member Character
function turns.start(encounter, member)
  local held = groups.held(encounter)[1]
  if held and sharing.key(encounter, held) ~= sharing.key(encounter, member) then
    -- The last of a group has died as its turn started, and the host has gone on. The others still have theirs.
    encounter.data.onward = "yield"
  elseif fight.is_caught_out(member) and member:remove("surprised") > 0 then
    member:tell("❗ {name} is surprised, and loses this turn.", { name = member })
    encounter.data.onward = "skip"
  elseif sharing.goes_on(encounter, member) then
    encounter.data.onward = "share"
  elseif held == nil and is_passed_over(encounter, member) then
    encounter.data.onward = "skip"
  else
    turns.open(encounter, member)
  end
end

---@param encounter Encounter
---@param pause? boolean
local function step(encounter, pause)
  local member = delays.upcoming(encounter)
  local wait = member and waiting.of(member)
  if not member or not wait or wait.kind ~= "delay" then
    encounter:next({ pause = pause })
  elseif wait.is_placed and encounter:has_acted(member) then
    if not delays.resume(encounter, member, pause) then
      return
    elseif sharing.goes_on(encounter, member) then
      encounter.data.onward = "share"
    else
      turns.open(encounter, member)
    end
  elseif delays.recall(encounter, member, pause) then
    encounter:next()
  end
end

--- Goes on past the turns that `start` has not opened. A hook cannot, since it cannot pause one.
---@param encounter Encounter
function turns.go_on(encounter)
  while encounter.exists and encounter.data.onward do
    local onward, acting = encounter.data.onward, encounter.acting
    encounter.data.onward = nil
    if acting and onward == "share" then
      groups.hold(encounter, acting)
      step(encounter, true)
    elseif acting and onward == "yield" then
      encounter.data.yielding = acting
      turns.fill(encounter)
    elseif acting then
      step(encounter)
    end
  end
end

--- Takes up the turn that has waited for a group's, and returns whether there was one.
---@param encounter Encounter
---@param pause? boolean
---@return boolean
local function resume_yielded(encounter, pause)
  local member = encounter.data.yielding
  encounter.data.yielding = nil
  local is_there = member and member.alive and member.encounter == encounter
  if is_there and delays.recall(encounter, member, pause) then
    turns.start(encounter, member)
    return true
  end
  return false
end

--- Passes the turn on. Use it in place of `encounter:next`, which knows nothing of delays and groups.
---@param encounter Encounter
---@param pause? boolean Whether the present turn is being delayed.
function turns.advance(encounter, pause)
  for _, held in ipairs(groups.release(encounter)) do
    if held.exists and held.alive then
      delays.recall(encounter, held, pause)
      pause = false
    end
  end
  if not resume_yielded(encounter, pause) then
    step(encounter, pause)
  end
  turns.go_on(encounter)
end

--- Whoever had the turn is gone from it. Those who shared it keep it, and otherwise it passes on.
---@param encounter Encounter
function turns.fill(encounter)
  local heir = sharing.hand_back(encounter)
  if heir then
    turns.open(encounter, heir)
  else
    turns.advance(encounter)
  end
end

--- Deletes characters, and passes the turn on if one of them had it.
---@param characters Character[]
function turns.delete(characters)
  local vacated
  for _, character in ipairs(characters) do
    if character.exists then
      vacated = vacated or character.acting and character.encounter
      character:delete()
    end
  end
  if vacated and vacated.exists then
    turns.fill(vacated)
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
