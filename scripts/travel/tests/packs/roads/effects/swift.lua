---@type Effect
return {
  name = "Swift",
  events = {
    ["travel:leaving"] = function(_, _, _, journey)
      journey.seconds = journey.seconds / 2
    end,
  },
}
