local account = require("core.lib.account")

---@param typed string
---@return string? code Nil leaves the language to the platform and the world.
local function code_of(typed)
  if game.means(typed, { "auto" }) then
    return nil
  end
  local name, names, varieties = game.means(typed, { "English", "German", "Russian" }) or typed, {}, {}
  for position, language in ipairs(game.languages()) do
    if game.means(name, language.names) then
      return language.code
    end
    names[position] = game.text("{name}", language)
    varieties[language.code] = language.code
  end
  local values = { name = typed, languages = game.list(names, "or") }
  return varieties[typed:lower():match("^(%a+)[-_]")]
    or game.refuse('This game is not translated into "{name}". Choose from {languages}.', values)
end

---@param ctx Context
---@param is_for_table boolean
local function offer(ctx, is_for_table)
  local buttons = {}
  for position, language in ipairs(game.languages()) do
    local args = { language = language.code, mine = not is_for_table }
    buttons[position] = { label = game.text("{name}", language), command = "language", args = args }
  end
  local args = { language = "auto", mine = not is_for_table }
  table.insert(buttons, { label = "Automatic", command = "language", args = args })
  if is_for_table then
    ctx:reply("🌐 The language of this table: {name}", game.language(), { buttons = buttons })
  else
    ctx:reply("🌐 Your language: {name}", ctx.language, { buttons = buttons, back = true, private = true })
  end
end

local command = account.command({
  description = "Choose your language, or as a GM the table's",
  despite = { "all", "banned" },
  args = {
    { name = "language", type = "text", optional = true, description = "Its name or its code, or auto" },
    { name = "mine", type = "flag", description = "For a GM: your own, and not the table's" },
  },
  run = function(ctx, args)
    local is_for_table = game.is_table() and ctx.is_gm and not args.mine
    if args.language == nil then
      return offer(ctx, is_for_table)
    end
    local code = code_of(args.language)
    ctx:choose_language(code, { table = is_for_table })
    if is_for_table then
      ctx:reply("🌐 The language of this table: {name}", game.language())
    elseif game.is_table() then
      ctx:reply(
        "🌐 Your language is set. What the whole table reads stays in the table's.",
        {},
        { private = true }
      )
    else
      ctx:reply("🌐 Your language is set.", {}, { back = true })
    end
  end,
})
-- Somebody who cannot read the rest has to find it.
command.subcommand_of = nil
return command
