local causes = require("core.lib.causes")
local corpses = require("permadeath.lib.corpses")

---@type Rule
return {
  -- Ahead of a game's own rule for death, which then finds the player in the afterlife.
  priority = 10,

  on_death = function(character, death)
    if character.player == nil then
      return
    end
    local place, afterlife = character.place, game.place("afterlife")
    local values = { name = character, cause = causes.in_words(death) }
    local loot = { label = "⚰️ Loot", command = "loot", args = { corpse = corpses.leave(character) } }

    afterlife:announce("👻 **{name}** joins the dead.", values)
    character:move(afterlife)
    place:announce("☠️ **{name}** has died. Cause: {cause}.", values, {
      importance = "important",
      buttons = { loot },
    })
    character:tell(
      "☠️ **{name}** has died. Cause: {cause}.\nYour things lie with your corpse. You are in the afterlife, "
        .. "where /say reaches the other dead. /start begins a new life.",
      values,
      {
        importance = "important",
        buttons = {
          { label = "🌅 Start a new life", command = "start" },
          { label = "📜 What happened?", command = "history" },
        },
      }
    )
  end,

  timers = {
    -- A corpse stays for as long as there is something to loot.
    decay = {
      every = "1h",
      run = function(corpse)
        if #corpse:items() == 0 then
          corpse:delete()
        end
      end,
    },
  },
}
