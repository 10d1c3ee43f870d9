local account = require("core.lib.account")
local people = require("core.lib.people")

local MOST_BUTTONS = 20

---@param ctx Context
local function list(ctx)
  local names, buttons = {}, {}
  for _, user in ipairs(game.account(ctx.player.user).ignores) do
    local other = game.account(user)
    local name = other.character or game.text("somebody who has left")
    table.insert(names, name)
    if #buttons < MOST_BUTTONS and other.character then
      local args = { name = other.character, off = true }
      table.insert(
        buttons,
        { label = game.text("Hear {name}", { name = name }), command = "ignore", args = args }
      )
    end
  end
  local template = #names > 0 and "🙈 You ignore {names}."
    or "You ignore nobody. /ignore NAME stops their words."
  ctx:reply(template, { names = names }, { buttons = buttons, back = true })
end

return account.command({
  description = "Stop hearing what a player says, or list those whom you ignore",
  world = "shared",
  section = "Other players",
  args = {
    { name = "name", type = "person", optional = true },
    { name = "off", type = "flag", description = "Hear them again" },
  },
  run = function(ctx, args)
    if args.name == nil then
      return list(ctx)
    end
    local user = people.user(args.name)
    if user == ctx.player.user then
      game.refuse("That is you.")
    end
    ctx:ignore(user, not args.off)
    local template = args.off and "You hear {name} again."
      or "🙈 You no longer hear {name}, under any name. They are not told. /ignore {name} off undoes it."
    ctx:reply(template, args.name, { back = true })
  end,
})
