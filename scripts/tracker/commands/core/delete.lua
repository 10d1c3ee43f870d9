local fight = require("tracker.lib.fight")
local repeats = require("tracker.lib.repeats")
local turns = require("tracker.lib.turns")

---@type Command
return {
  overrides = "core:delete",
  description = "Delete characters, with their items and effects",
  args = { { name = "name", type = "characters" } },
  -- Core would pass the turn on without regard to those who delay, or are about to be deleted too.
  before = function(ctx, args)
    local acting = fight.acting()
    local vacated = acting and table.find(args.name, acting) and acting.encounter
    if vacated then
      vacated:remove(acting --[[@as Character]])
    end
    repeats.for_each(ctx, args, "name")
    args.vacated = vacated
  end,
  after = function(_, args)
    if args.vacated and args.vacated.exists then
      turns.fill(args.vacated)
    end
  end,
}
