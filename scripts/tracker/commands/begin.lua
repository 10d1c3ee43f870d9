local fight = require("tracker.lib.fight")
local initiative = require("tracker.lib.initiative")
local order = require("tracker.lib.order")
local roster = require("tracker.lib.roster")
local turns = require("tracker.lib.turns")

--- Naming only creatures that were prepared sets them against everyone who is at the table.
---@param ctx Context
---@param named Character[]?
---@return Character[]
local function fighters(ctx, named)
  if named and #roster.present(named) > 0 then
    return named
  end
  local all = roster.present(ctx.place:characters())
  return table.move(named or {}, 1, #(named or {}), #all + 1, all)
end

---@param ctx Context
---@param characters Character[]
---@return Seat[]
local function seats_of(ctx, characters)
  local unplanned, seats = {}, {}
  for _, character in ipairs(characters) do
    if initiative.planned(character) == nil then
      table.insert(unplanned, character)
    end
  end
  local rolled = initiative.roll(ctx, unplanned)
  for _, character in ipairs(characters) do
    table.insert(
      seats,
      { character = character, count = rolled[character.id] or initiative.planned(character) }
    )
  end
  return initiative.rank(seats)
end

---@type Command
return {
  description = "Start a fight, rolling initiative for those who have none",
  world = "tables",
  who = "gm",
  despite = "all",
  args = {
    {
      name = "names",
      type = "characters",
      optional = true,
      description = "Who fights, or a prepared encounter. By default, everyone",
    },
  },
  run = function(ctx, args)
    if fight.current() then
      game.refuse("A fight is on already. /init NAME brings someone in, and /end closes it.")
    end
    local living = {}
    for _, character in ipairs(fighters(ctx, args.names)) do
      if character.alive then
        table.insert(living, character)
      end
    end
    if #living == 0 then
      game.refuse("There is nobody to fight. Players use /join, and you /add creatures.")
    end
    local encounter = fight.begin(seats_of(ctx, living))
    order.show(ctx)
    turns.advance(encounter)
  end,
}
