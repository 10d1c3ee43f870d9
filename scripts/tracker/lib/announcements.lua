-- The message that says whose turn it is, with its buttons.
local actions = require("tracker.lib.actions")
local badges = require("tracker.lib.badges")
local fight = require("tracker.lib.fight")
local groups = require("tracker.lib.groups")
local health = require("core.lib.health")
local marks = require("tracker.lib.marks")
local roster = require("tracker.lib.roster")
local threats = require("tracker.lib.threats")
local waiting = require("tracker.lib.waiting")

local announcements = {}

local MOST_ACT_BUTTONS, MOST_SHARERS_WITH_BUTTONS = 10, 6

--- A button that works only during the present turn, so that a second press cannot end the next one.
---@param encounter Encounter
---@param label string
---@param command "end_turn"|"stop_here"
---@return Button
function announcements.button(encounter, label, command)
  return { label = label, command = command, args = { turn = encounter.data.turn or 0 } }
end

---@param encounter Encounter
---@return Button[]
function announcements.buttons(encounter)
  local buttons =
    { announcements.button(encounter, "⏭ Next", "end_turn"), { label = "📋 Order", command = "order" } }
  for position, member in ipairs(roster.visible(waiting.members(encounter))) do
    if position <= MOST_ACT_BUTTONS then
      local label = game.text("⚡ Act: {name}", { name = member })
      table.insert(buttons, { label = label, command = "act", args = { name = member } })
    end
  end
  return buttons
end

--- Why a member cannot act, and the save that would free it.
---@param member Character
---@param blocker EffectInstance
---@return Text
---@return CalledSave?
local function hindrance(member, blocker)
  local values = { name = member, blocker = blocker, cause = badges.cause(blocker) }
  local text = game.text(
    values.cause and "{name} is {blocker} and cannot act. It comes from {cause}."
      or "{name} is {blocker} and cannot act.",
    values
  )
  local save = marks.of(blocker.implied_by or blocker).save
  if save then
    text =
      game.text("{why} A {save} ends it as this turn ends.", { why = text, save = threats.describe(save) })
  end
  if blocker.secret then
    return game.secret(text, game.text("{name} cannot act.", values))
  end
  return text, save
end

--- For one who cannot act. An effect whose field `escape` names a save offers it, though nobody gave its DC.
---@param encounter Encounter
---@param member Character
---@param has_save boolean
---@return Button[]
local function skipping(encounter, member, has_save)
  local buttons = {
    announcements.button(encounter, has_save and "Skip, and roll the save" or "Skip", "end_turn"),
    announcements.button(encounter, "Stop here", "stop_here"),
  }
  local blocker = member:blocked_by("action") --[[@as EffectInstance]]
  local cause = blocker.implied_by or blocker
  if not has_save and not cause.secret and cause.fields.escape then
    table.insert(buttons, { label = "🎲 Roll its save", command = "escape", args = { effect = cause } })
  end
  return buttons
end

--- What the first of them who has a player can do.
---@param able Character[]
---@return Button[]
local function players_buttons(able)
  for _, member in ipairs(able) do
    if not health.is_secret(member) then
      return actions.buttons(member, #groups.able_with(member) > 1)
    end
  end
  return {}
end

--- A creature's attacks and powers are for the GM alone, so they come in a message of their own.
---@param able Character[]
local function offer_to_gm(able)
  local leads = #able > 1
  for position = 1, math.min(#able, MOST_SHARERS_WITH_BUTTONS) do
    local member = able[position]
    local buttons = health.is_secret(member) and actions.buttons(member, leads) or {}
    if #buttons > 0 then
      leads = false
      member:tell("What does **{name}** do?", { name = member }, { buttons = buttons, gm = true })
    end
  end
end

--- Tells the table whose turn it is, or the GM alone if all who have it are hidden.
---@param encounter Encounter
---@param acting Character
function announcements.turn(encounter, acting)
  local sharers, able, has_save = groups.held(encounter), {}, false
  table.insert(sharers, acting)
  local visible = roster.visible(sharers)
  local member = visible[#visible] or acting
  local values = {
    round = fight.round_name(encounter),
    name = member,
    names = member.hidden and sharers or visible,
    health = health.public(member),
    icons = badges.icons(member),
  }
  local heading = #values.names > 1 and "▶ {round}: it is the turn of **{names}**"
    or "▶ {round}: it is **{name}**'s turn ({health}){icons}"
  local lines = { game.text(heading, values) }
  for _, sharer in ipairs(sharers) do
    local blocker = sharer:blocked_by("action")
    if blocker == nil then
      table.insert(able, sharer)
    elseif sharer == member or not sharer.hidden then
      local why, save = hindrance(sharer, blocker)
      table.insert(lines, why)
      has_save = has_save or save ~= nil
    end
  end
  local buttons = #able > 0 and announcements.buttons(encounter) or skipping(encounter, member, has_save)
  local own = players_buttons(able)
  table.move(buttons, 1, #buttons, #own + 1, own)
  member:tell(game.lines(lines), { buttons = own, mention = member.player })
  offer_to_gm(able)
end

return announcements
