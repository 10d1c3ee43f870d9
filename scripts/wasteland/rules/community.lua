-- Fits what core does for a community into the game.
local fights = require("wasteland.lib.fights")
local naming = require("core.lib.naming")
local places = require("wasteland.lib.places")
local screens = require("wasteland.lib.screens")

---@param character Character
local function show(character)
  if character.player then
    screens.show(character)
  end
end

--- Whether a name looks like one of these words, or is one in the player's language.
---@param name string
---@param words string[]
---@return boolean
local function is_taken_for(name, words)
  return naming.looks_like(name, words) or game.means(name, words) ~= nil
end

---@type Rule
return {
  -- Last, so that a screen shows what other packs have done too.
  priority = -10,

  events = {
    ["core:restored"] = show,
    ["core:teleported"] = show,

    ["core:naming"] = function(choice)
      -- A killer's name is given as the cause of death.
      if is_taken_for(choice.name, { "hunger", "injuries" }) then
        choice.refusal = game.text("{name} is a cause of death here. Choose another name.", choice)
      end
      for _, place in ipairs(game.places()) do
        for _, thing in ipairs(places.things(place)) do
          if (thing.sells or thing.teaches) and is_taken_for(choice.name, { thing.name }) then
            choice.refusal = game.text("The game has a {name} of its own. Choose another name.", thing)
          end
        end
      end
    end,

    ["core:shouting"] = function(caller, call)
      local args = { place = caller.place.definition }
      table.insert(
        call.nearby,
        { label = game.text("🏃 Go to {place}", args), command = "move", args = args }
      )
      if fights.opponent(caller) then
        args = { name = caller }
        table.insert(
          call.here,
          { label = game.text("🤝 Help {name}", args), command = "join", args = args }
        )
      end
    end,
  },
}
