local delays = require("tracker.lib.delays")
local fight = require("tracker.lib.fight")
local groups = require("tracker.lib.groups")
local pages = require("tracker.lib.pages")
local sharing = require("tracker.lib.sharing")
local turns = require("tracker.lib.turns")
local waiting = require("tracker.lib.waiting")

--- Those who delay together stay together.
---@param encounter Encounter
---@param members Character[]
---@param count number?
local function put_aside(encounter, members, count)
  for position, member in ipairs(members) do
    groups.unhold(encounter, member)
    if count == nil then
      waiting.set(member, { kind = "delay" })
    elseif position == 1 then
      delays.place(encounter, member, count)
    else
      encounter:add(member, { after = members[position - 1] })
      waiting.set(member, waiting.of(members[1]))
    end
  end
end

---@type Command
return {
  description = "Put off the present turn, until a lower count or until /act",
  world = "tables",
  despite = "all",
  args = {
    { name = "name", type = "character", optional = true, description = "In a shared turn, this one alone" },
    { name = "count", type = "number", optional = true, description = "Where the turn goes on" },
    {
      name = "to_count",
      type = "number",
      keyword = "to",
      optional = true,
      description = "The same as COUNT",
    },
  },
  run = function(ctx, args)
    local encounter = fight.required()
    local members, count = turns.doers(ctx, encounter, args.name), args.count or args.to_count
    local values = { names = pages.abridge(members, ", "), count = count, own = encounter:count(members[1]) }
    if count and count >= values.own then
      values.name = members[1]
      game.refuse("{name} is on {own}, and can only delay to a lower count.", values)
    end
    values.number = #members
    ctx:reply(
      count and "{names} {number, plural, one {delays} other {delay}} to count {count}."
        or "{names} {number, plural, one {delays} other {delay}}.",
      values
    )
    local has_company = #sharing.able(encounter) > #members
    local is_paused = table.find(members, encounter.acting) ~= nil
    put_aside(encounter, members, count)
    if not has_company then
      turns.advance(encounter, is_paused)
    elseif is_paused then
      sharing.hand_back(encounter)
    end
  end,
}
