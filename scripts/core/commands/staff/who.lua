local health = require("core.lib.health")
local people = require("core.lib.people")
local sanctions = require("core.lib.sanctions")
local staff = require("core.lib.staff")

local MOST_LINES, FOR_EACH_PLACE, MOST_BUTTONS = 40, 10, 20

---@param person Person
---@return Text, MessageOptions
local function card(person)
  local account, character = game.account(people.user(person)), person.character
  local lines, buttons =
    { game.text("**{name}**", { name = people.label(person) }) }, sanctions.buttons(person)
  lines[#lines + 1] = character
    and game.text("{place}, {health}", { place = character.place, health = health.numbers(character) })
  lines[#lines + 1] = #account.addresses > 1 and game.text("Linked: {addresses}", account) or nil
  lines[#lines + 1] = account.is_admin and game.text("Admin")
    or account.is_moderator and game.text("Moderator")
    or nil
  for _, kind in ipairs({ "ban", "mute" }) do
    if account[kind] then
      table.insert(lines, sanctions.line(kind, person.name, account[kind]))
      table.insert(buttons, sanctions.lift_button(kind, person))
    end
  end
  return game.lines(lines), { buttons = buttons, private = true }
end

--- Adds a page of a place's players, and a button for the next if there is one.
---@param lines Text[]
---@param buttons Button[]
---@param place PlaceInstance
---@param page { after: integer?, limit: integer }
local function add_place(lines, buttons, place, page)
  local found = place:characters({ played = true, after = page.after, limit = page.limit + 1 })
  if #found == 0 then
    return
  end
  table.insert(
    lines,
    game.text("**{place}**: {count}", { place = place, count = place:count({ played = true }) })
  )
  for position = 1, math.min(#found, page.limit) do
    local character = found[position]
    local player = character.player --[[@as Player]]
    local person = { name = character.name, character = character, player = player, user = player.user }
    table.insert(lines, people.label(person))
  end
  if #found > page.limit and #buttons < MOST_BUTTONS then
    local last = found[page.limit]
    local args = { place = place.definition, after = last and last.id }
    table.insert(
      buttons,
      { label = game.text("More: {place}", { place = place }), command = "who", args = args }
    )
  end
end

return staff.command({
  description = "List the players' characters by place, or look one up",
  world = "shared",
  args = {
    { name = "name", type = "person", optional = true },
    { name = "place", type = "place", keyword = "in", optional = true },
    {
      name = "after",
      type = "integer",
      keyword = "after",
      optional = true,
      description = "For the next page",
    },
  },
  run = function(ctx, args)
    if args.name then
      return ctx:reply(card(args.name))
    end
    local lines, buttons = {}, {}
    for _, place in ipairs(args.place and { game.place(args.place) } or game.places()) do
      local limit = args.place and MOST_LINES or math.clamp(MOST_LINES - #lines, 0, FOR_EACH_PLACE)
      add_place(lines, buttons, place, { after = args.after, limit = limit })
    end
    ctx:reply(
      #lines > 0 and game.lines(lines) or game.text("Nobody is playing there."),
      { buttons = buttons }
    )
  end,
})
