local copies = require("tracker.lib.copies")
local health = require("core.lib.health")
local library = require("tracker.lib.library")
local musters = require("tracker.lib.musters")
local targets = require("core.lib.targets")
local words = require("tracker.lib.words")

local MOST_OFFERED = 20

--- Lists the first few, each with a button that carries the command's options.
---@param ctx Context
---@param args Values
---@param heading Text
---@param found Listing[]
local function offer(ctx, args, heading, found)
  local lines, buttons = { heading }, {}
  for position = 1, math.min(#found, MOST_OFFERED) do
    local listing = found[position]
    table.insert(
      lines,
      game.text(listing.about and "**{name}**: {about}" or "**{name}**, from your library", {
        name = listing.name,
        about = listing.about,
      })
    )
    buttons[position] = {
      label = game.text("{name}", { name = listing.name }),
      command = "spawn",
      args = { name = listing.name, stats = args.stats, title = args.title },
    }
  end
  if #found > MOST_OFFERED then
    table.insert(
      lines,
      game.text("And {rest} more. Another word narrows it down.", { rest = #found - MOST_OFFERED })
    )
  end
  for _, line in ipairs(library.advice()) do
    table.insert(lines, line)
  end
  ctx:reply(game.lines(lines), { private = true, buttons = buttons })
end

---@param ctx Context
---@param args Values
---@param all Listing[]
---@param typed string
local function search(ctx, args, all, typed)
  local found = not args.search and library.search(all, typed, false) or {}
  found = #found > 0 and found or library.search(all, typed, true)
  if #found == 0 then
    local lines = library.advice()
    local template =
      'Nothing called "{typed}" is in your library or a bestiary.{hint} /import with keep adds to your library.'
    table.insert(lines, 1, game.text(template, { typed = typed, hint = words.hint(all, typed) }))
    game.refuse(game.lines(lines), { private = true })
  end
  offer(ctx, args, game.text('Found for "{typed}":', { typed = typed }), found)
end

---@param ctx Context
---@param args Values
---@param listing Listing
---@return Character[]
local function spawn(ctx, args, listing)
  local name, sheet, draft = args.title or listing.name, library.sheet(ctx, listing)
  args.stats.count = args.stats.count or ctx.place:find(name) and 1 or nil
  local made = musters.make(ctx, name, args.stats, sheet)
  targets.each(ctx, made, function()
    return "Added **{target}** ({health})."
  end)
  local account = draft and draft:account()
  if account then
    ctx:reply(account, { private = health.is_secret(made[1]), buttons = { musters.sheet_button(made[1]) } })
  end
  return made
end

---@type Command
return {
  description = "Make creatures from your library or a bestiary",
  world = "tables",
  who = "gm",
  despite = "all",
  vault = true,
  args = {
    {
      name = "name",
      type = "text",
      optional = true,
      choices = library.names,
      description = "A name, or some words of it. Troll x3 makes three",
    },
    musters.OPTIONS,
    { name = "title", type = "name", keyword = "as", optional = true, description = "Its name at the table" },
    { name = "search", type = "flag", description = "Only lists, and looks at kinds too: undead cr 3" },
  },
  run = function(ctx, args)
    local all = library.all(ctx)
    args.made = {}
    if args.name == nil then
      local template = #all > 0 and "There are {count} to spawn. /spawn WORDS searches them."
        or "Your library is empty. /import with keep, or /sheet NAME keep, adds to it."
      offer(ctx, args, game.text(template, { count = #all }), all)
      return args.made
    end
    local typed, count = copies.split(args.name)
    args.stats.count = args.stats.count or count
    local listing = not args.search and library.meant(all, typed)
    if listing then
      args.made = spawn(ctx, args, listing)
    else
      search(ctx, args, all, typed)
    end
    return args.made
  end,
}
