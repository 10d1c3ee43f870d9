local assignments = require("core.lib.assignments")
local roster = require("tracker.lib.roster")
local targets = require("core.lib.targets")

local MOST_COPIES = 100
local HIDDEN = { yes = true, no = false }

--- Numbered names, which carry on after those that the table has already.
---@param ctx Context
---@param stem string
---@param count any As it was typed.
---@return string[]
local function numbered(ctx, stem, count)
  if type(count) ~= "number" or count < 1 or count > MOST_COPIES or count % 1 ~= 0 then
    game.refuse("The count must be a whole number from 1 to {most}.", { most = MOST_COPIES })
  end
  local highest = 0
  for _, character in ipairs(roster.all()) do
    local other_stem, number = character.name:match("^(.+) (%d%d?%d?%d?)$")
    if other_stem and game.fold(other_stem) == game.fold(stem) then
      highest = math.max(highest, tonumber(number) or 0)
    end
  end
  local names = {}
  for number = highest + 1, highest + count do
    table.insert(names, ctx:read("name", string.format("%s %d", stem, number)))
  end
  return names
end

---@type Command
return {
  overrides = "core:add",
  description = "Make a creature, or numbered copies of one",
  args = {
    { name = "name", type = "name", description = "Goblin x3 makes Goblin 1, Goblin 2 and Goblin 3" },
    {
      name = "stats",
      type = "pairs",
      optional = true,
      description = "Base stats, hp, class, party, count and hidden=yes",
    },
  },
  run = function(ctx, args)
    local given = args.stats
    local count, hidden = given.count, HIDDEN[tostring(given.hidden or "no"):lower()]
    if hidden == nil then
      game.refuse("hidden must be yes or no.")
    end
    given.count, given.hidden = nil, nil
    local newcomer = roster.take_profile(given) --[[@as Newcomer]]
    newcomer.stats, newcomer.hp = assignments.stats(ctx, given)
    newcomer.hidden = hidden

    local stem, times = args.name:gsub("×", "x"):match("^(.+) [xX](%d+)$")
    count = count or tonumber(times)
    args.made = {}
    for _, name in ipairs(count and numbered(ctx, stem or args.name, count) or { args.name }) do
      table.insert(args.made, roster.create(ctx, name, newcomer))
    end
    targets.each(ctx, args.made, function()
      return "Added **{target}** ({health})."
    end)
    return args.made
  end,
}
