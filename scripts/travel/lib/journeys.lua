-- Going from one place to another, at once or over time.
local journeys = {}

--- What `travel:leaving` and `travel:arrived` get after the traveller.
---@class Journey
---@field from PlaceInstance
---@field to PlaceInstance A handler of `travel:leaving` may change it.
---@field seconds? number Until the arrival. A handler of `travel:leaving` may change it.
---@field refusal? Template A handler of `travel:leaving` sets it to keep the traveller back.

--- How long the way to a place takes, before any handler has changed that.
---@param destination Definition?
---@return number
function journeys.seconds_to(destination)
  local time = destination and destination.fields.travel_time
  return time and game.duration(time).seconds or settings.journey_seconds
end

---@param place PlaceInstance
---@param template string
---@param traveller Character
---@param journey Journey
local function announce(place, template, traveller, journey)
  if settings.announce_journeys then
    local values = { name = traveller, from = journey.from, to = journey.to }
    place:announce(template, values, { except = { traveller }, importance = "routine" })
  end
end

--- Puts the traveller there now.
---@param traveller Character
---@param destination PlaceInstance
function journeys.arrive(traveller, destination)
  local journey = { from = traveller.place, to = destination }
  announce(journey.from, "🚶 {name} leaves for {to}.", traveller, journey)
  traveller:tell("🚶 You travel to {to}.", journey)
  traveller:move(destination)
  -- A hook of either place may have sent the traveller elsewhere, or out of the world.
  if traveller.exists and traveller.place == destination then
    announce(destination, "🚶 {name} arrives from {from}.", traveller, journey)
    game.emit("travel:arrived", traveller, journey)
  end
end

--- Sets out, whether or not a road leads there.
---@param traveller Character
---@param destination PlaceInstance
---@return Template? refusal Why not, for the caller to tell.
function journeys.begin(traveller, destination)
  ---@type Journey
  local journey =
    { from = traveller.place, to = destination, seconds = journeys.seconds_to(destination.definition) }
  game.emit("travel:leaving", traveller, journey)
  if journey.refusal or not traveller.exists or not traveller.alive then
    return journey.refusal
  elseif journey.seconds <= 0 then
    return journeys.arrive(traveller, journey.to)
  end
  local effect = traveller:apply("travelling", {
    duration = { unit = "seconds", amount = journey.seconds },
    fields = { to = journey.to },
  })
  if effect == nil then
    return game.text("You cannot set out now.")
  end
  traveller:tell(
    "🚶 You set out for {to}, which takes {time}.",
    { to = journey.to, time = effect.remaining },
    { buttons = { { label = "✋ Turn back", command = "halt" } } }
  )
end

return journeys
