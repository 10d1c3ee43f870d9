local health = require("core.lib.health")
local permissions = require("tracker.lib.permissions")
local sheets = require("tracker.lib.sheets")
local shelf = require("tracker.lib.shelf")

---@param ctx Context
---@param character Character
---@param sheet Sheet
local function update(ctx, character, sheet)
  permissions.check_owns(ctx, character)
  if not ctx.is_gm and not settings.players_edit then
    game.refuse("Only the GM can change a sheet at this table.")
  end
  sheets.keeping_wounds(character, function()
    sheets.write(character, sheet)
  end)
end

---@type Command
return {
  description = "Bring a sheet that you have kept to this table, or lay it over the character of its name",
  subcommand_of = "table",
  world = "tables",
  despite = "all",
  vault = true,
  args = {
    {
      name = "name",
      type = "choice",
      choices = shelf.names,
      prompt = "Which one? /sheet NAME keep keeps a sheet.",
    },
    { name = "forget", type = "flag", description = "Deletes the kept sheet instead" },
  },
  run = function(ctx, args)
    if args.forget then
      shelf.put(ctx, args.name, nil)
      ctx:reply("The kept sheet of {name} is deleted.", args, { private = true })
      return
    end
    local sheet, character = assert(shelf.get(ctx, args.name)), ctx.place:find(args.name)
    local template = character and "**{name}** is brought up to date ({health})."
      or "**{name}** comes to the table ({health})."
    if character then
      update(ctx, character, sheet)
    else
      character = sheets.create(ctx, args.name, sheet)
    end
    ctx:reply(template, { name = character, health = health.public(character) })
    return { character }
  end,
}
