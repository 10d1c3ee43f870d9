local histories = require("core.lib.histories")

---@param death HistoryEntry
---@return Text
local function grave(death)
  local values = { name = death.name, cause = death.what or death.by }
  return game.text(values.cause and "🪦 **{name}**: {cause}" or "🪦 **{name}**", values)
end

---@type Command
return {
  description = "See who has died lately, and of what",
  subcommand_of = "world",
  world = "shared",
  kind = "self",
  despite = "all",
  section = "Other players",
  gives_way = true,
  args = { histories.BEFORE },
  run = function(ctx, args)
    local title = game.text("**The graveyard**")
    histories.reply(ctx, { kind = "died", before = args.before }, { title = title, word = grave })
  end,
}
