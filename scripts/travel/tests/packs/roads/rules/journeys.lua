---@type Rule
return {
  events = {
    ["travel:leaving"] = function(_, journey)
      local fields = journey.to.definition.fields
      if fields.is_shut then
        journey.refusal = game.text("The {place} is shut.", { place = journey.to })
      elseif fields.sweeps_to then
        journey.to = game.place(fields.sweeps_to)
      end
    end,
    ["travel:arrived"] = function(traveller, journey)
      traveller.data.came_from = journey.from.name
    end,
    ["travel:describing"] = function(_, lines, buttons)
      table.insert(lines, game.text("It is raining."))
      table.insert(buttons, { label = "Status", command = "status" })
    end,
  },
}
