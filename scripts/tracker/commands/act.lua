local fight = require("tracker.lib.fight")
local permissions = require("tracker.lib.permissions")
local sharing = require("tracker.lib.sharing")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

--- A delayer cannot interrupt, so it waits for the present turn unless the caller may end that.
---@param ctx Context
---@param encounter Encounter
---@param members Character[]
---@param acting Character
local function stop_delaying(ctx, encounter, members, acting)
  local ends_turn, ahead = ctx.is_gm or acting.player == ctx.player, acting
  for _, member in ipairs(members) do
    encounter:add(member, { after = ahead })
    waiting.set(member, { kind = "delay", is_placed = true })
    local template = not ends_turn and "{name} stops delaying, and goes as soon as this turn ends."
      or (acting.hidden or ahead ~= acting) and "{name} stops delaying."
      or "{name} stops delaying, and goes after {acting}, whose turn ends."
    ctx:reply(template, { name = member, acting = acting })
    ahead = member
  end
  if ends_turn then
    turns.advance(encounter)
  end
end

---@param ctx Context
---@param encounter Encounter
---@param member Character
---@param acting Character
local function take_readied_action(ctx, encounter, member, acting)
  encounter:add(member, { before = sharing.members(encounter)[1] })
  waiting.set(member, not encounter:has_acted(member) and { kind = "spent" } or nil)
  ctx:reply(
    acting.hidden and "{name} takes the readied action."
      or "{name} takes the readied action, and now comes just before {acting}, whose turn goes on.",
    { name = member, acting = acting }
  )
end

--- Those of a list who can come in. If nobody can, it refuses for the first.
---@param ctx Context
---@param encounter Encounter
---@param named Character[]
---@return Character[]
local function comers(ctx, encounter, named)
  local found = {}
  for _, member in ipairs(named) do
    permissions.check_owns(ctx, member)
    if waiting.can_come_in(member) and table.find(sharing.members(encounter), member) then
      game.refuse("{name}'s turn is not over yet. /next ends it.", { name = member })
    elseif waiting.can_come_in(member) and not member:blocked_by("action") then
      table.insert(found, member)
    end
  end
  if #found == 0 and waiting.can_come_in(named[1]) then
    permissions.check_able(named[1])
  end
  return #found > 0 and found
    or game.refuse("{name} is not delaying, and has no readied action.", { name = named[1] })
end

---@type Command
return {
  description = "Take a delayed turn after the present one, or a readied action",
  world = "tables",
  despite = "all",
  args = {
    {
      name = "name",
      type = "characters",
      prompt = "Who comes in?",
      choices = function()
        return waiting.members(fight.current())
      end,
    },
  },
  run = function(ctx, args)
    local encounter, delayers = fight.required(), {}
    local members = comers(ctx, encounter, args.name)
    local acting = encounter.acting or game.refuse("Nobody has the turn. /next gives it to someone.")
    for _, member in ipairs(members) do
      if waiting.of(member).kind == "delay" then
        table.insert(delayers, member)
      else
        take_readied_action(ctx, encounter, member, acting)
      end
    end
    if #delayers > 0 then
      stop_delaying(ctx, encounter, delayers, acting)
    end
  end,
}
