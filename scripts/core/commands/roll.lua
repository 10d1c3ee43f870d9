local health = require("core.lib.health")

--- Whose stats the dice may name. A GM without a character rolls for whoever has the turn.
---@param ctx Context
---@param named Character?
---@return Character?
local function roller(ctx, named)
  if named and named.player ~= ctx.player and not ctx.is_gm then
    game.refuse("You can only roll for a character of your own.")
  end
  local encounter = ctx.is_gm and game.is_table() and ctx.place:encounters()[1]
  return named or ctx.character or encounter and encounter.acting or nil
end

---@type Command
return {
  description = "Roll dice, such as 2d6+3, 4d6kh3 or d20+STAT",
  despite = { "fighting" },
  args = {
    { name = "dice", type = "text", prompt = "Type the dice to roll, such as 2d6+3." },
    { name = "name", type = "character", keyword = "as", optional = true, description = "Whose stats count" },
  },
  run = function(ctx, args)
    local character = roller(ctx, args.name)
    local total, roll = game.roll(args.dice, { stats = character })
    local values = { shown = roll.shown, total = total, comment = roll.comment }
    local template = roll.comment == "" and "🎲 {shown} = **{total}**"
      or "🎲 {comment}: {shown} = **{total}**"
    ctx:reply(template, values, { private = character and roll.used_stats and health.is_secret(character) })
  end,
}
