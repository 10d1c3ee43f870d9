local fight = require("tracker.lib.fight")
local pages = require("tracker.lib.pages")
local roster = require("tracker.lib.roster")

---@type Command
return {
  description = "End the fight. Characters and their effects stay",
  world = "tables",
  who = "gm",
  despite = "all",
  run = function(ctx)
    local encounter = fight.required()
    ctx:reply("🏁 The fight is over.")
    fight.close(encounter)

    local defeated = {}
    for _, character in ipairs(roster.all()) do
      if roster.is_defeated(character) then
        table.insert(defeated, character)
      end
    end
    if #defeated > 0 then
      local button =
        { label = "🗑 Delete the defeated", command = "delete_defeated", args = { names = defeated } }
      ctx:reply("Defeated: {names}.", { names = pages.abridge(defeated, ", ") }, { buttons = { button } })
    end
  end,
}
