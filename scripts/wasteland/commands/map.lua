local buttons = require("wasteland.lib.buttons")
local places = require("wasteland.lib.places")

---@param place PlaceInstance
---@param here PlaceInstance
---@return Text
local function line(place, here)
  local marks = { place == here and game.text("📍 you are here") or nil }
  marks[#marks + 1] = places.is(place, "safe") and game.text("safe") or nil
  marks[#marks + 1] = places.fields(place).hazard and game.text("⚠️") or nil
  local values = {
    place = places.title(place),
    marks = marks,
    exits = places.exits(place),
  }
  return game.text(#marks > 0 and "**{place}** ({marks}) → {exits}" or "**{place}** → {exits}", values)
end

---@type Command
return {
  description = "See every place, and the roads between them",
  subcommand_of = "world",
  who = "characters",
  kind = "self",
  despite = { "fighting" },
  section = "Getting around",
  gives_way = true,
  run = function(ctx)
    local lines, ring, seen =
      { game.text("🗺️ **The wasteland**, from the camp outwards") }, { game.place() }, {}
    seen[ring[1]] = true
    while #ring > 0 do
      local further = {}
      table.insert(lines, "")
      for _, place in ipairs(ring) do
        table.insert(lines, line(place, ctx.place))
        for _, exit in ipairs(places.exits(place)) do
          further[#further + 1] = not seen[game.place(exit)] and game.place(exit) or nil
          seen[game.place(exit)] = true
        end
      end
      ring = further
    end
    ctx:reply(game.lines(lines), { buttons = { buttons.TRAVEL }, back = true })
  end,
}
