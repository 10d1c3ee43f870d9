-- The pack `travel` describes a place, and lets a game add lines and buttons of its own.
---@type Rule
return {
  events = {
    ["travel:describing"] = function(character, _, buttons)
      if character.place.definition.fields.grows then
        table.insert(buttons, { label = "🧺 Gather", command = "gather" })
      end
      table.insert(buttons, { label = "🎒 Inventory", command = "inventory" })
      table.insert(buttons, { label = "❤️ Status", command = "status" })
    end,
  },
}
