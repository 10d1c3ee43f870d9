local fight = require("tracker.lib.fight")
local pages = require("tracker.lib.pages")
local sharing = require("tracker.lib.sharing")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

local LONGEST_TRIGGER = 200

--- In a shared turn, the text may start with the name of the one who readies alone.
---@param encounter Encounter
---@param text string?
---@return Character? named
---@return string? trigger
local function read(encounter, text)
  local members = sharing.members(encounter)
  if text == nil or #members < 2 then
    return nil, text
  end
  for _, member in ipairs(members) do
    local start, rest = text:sub(1, #member.name), text:sub(#member.name + 1)
    if start:lower() == member.name:lower() and not rest:find("^[%w\195-\223]") then
      return member, rest:match("[^%s:,].*")
    end
  end
  return nil, text
end

---@type Command
return {
  description = "End the present turn with an action held, to take it with /act",
  world = "tables",
  despite = "all",
  args = {
    {
      name = "trigger",
      type = "text",
      optional = true,
      description = "What it waits for. In a shared turn, a name before it means that one alone",
    },
  },
  run = function(ctx, args)
    local encounter = fight.required()
    local named, trigger = read(encounter, args.trigger)
    local members = turns.doers(ctx, encounter, named)
    if trigger and utf8.len(trigger) > LONGEST_TRIGGER then
      game.refuse("A trigger has at most {most} characters.", { most = LONGEST_TRIGGER })
    end
    for _, member in ipairs(members) do
      waiting.set(member, { kind = "ready", trigger = trigger })
    end
    local values = { names = pages.abridge(members, ", "), number = #members }
    ctx:reply("{names} {number, plural, one {readies} other {ready}} an action.", values)
    if #sharing.able(encounter) == 0 then
      turns.advance(encounter)
    end
  end,
}
