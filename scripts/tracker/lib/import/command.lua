-- The /import of every ruleset that reads stat blocks.
local health = require("core.lib.health")
local musters = require("tracker.lib.musters")
local options = require("tracker.lib.import.options")
local permissions = require("tracker.lib.permissions")
local printed = require("tracker.lib.import.printed")
local sheets = require("tracker.lib.sheets")
local shelf = require("tracker.lib.shelf")
local terms = require("tracker.lib.terms")

--- How a game reads its stat blocks.
---@class BlockReader
---@field read fun(text: string): Draft
---@field whole_name fun(name: string, text: string): string, string The host ends a name at its first word. This takes the rest from the text.
---@field example string The start of a block.

--- A newer block's notes take the place of those on the same topics.
---@param character Character
---@param draft Draft
local function drop_outdated_notes(character, draft)
  local outdated, kept = {}, { "" }
  for _, topic in ipairs(draft.topics) do
    outdated[topic.name] = true
  end
  for _, note in ipairs(sheets.notes(character)) do
    kept[#kept + 1] = not outdated[note:match("^(.-): ") or ""] and note or nil
  end
  sheets.note(character, kept)
end

---@param ctx Context
---@param name string
---@param draft Draft
---@param given Values
---@return Character[]
local function level_up(ctx, name, draft, given)
  local character = ctx:read("character", name)
  permissions.check_owns(ctx, character)
  if not ctx.is_gm and not settings.players_edit then
    game.refuse("Only the GM can change a sheet at this table.")
  elseif next(given) then
    game.refuse("levelup takes no other options. /set changes the rest.")
  end
  drop_outdated_notes(character, draft)
  sheets.keeping_wounds(character, function()
    sheets.write(character, draft:finish())
  end)
  return { character }
end

---@param made Character[]
---@param draft Draft
---@return Text[]
local function summary(made, draft)
  local values = { names = made, health = health.numbers(made[1]), figures = musters.figures(made[1]) }
  local lines = { game.text("Imported **{names}** ({health}): {figures}.", values) }
  for _, line in ipairs(musters.equipment(made[1])) do
    table.insert(lines, line)
  end
  lines[#lines + 1] = draft:account()
  if #draft.missing > 0 then
    table.insert(
      lines,
      game.text("Could not read: {missing}. /set fills in a stat.", { missing = terms.each(draft.missing) })
    )
  end
  return lines
end

--- The host takes the start of a paste for a name, even where that is Markdown or a description.
---@param args Values
local function give_back_opening(args)
  local whole = args.name .. " " .. args.text
  local line = whole:match("^([^\r\n]*)[\r\n]")
  if line and (line:find("^[#>*]") or printed.is_sentence(line) and not line:find("%d")) then
    args.name, args.text = nil, whole
  end
end

---@param ctx Context
---@param args Values
---@param reader BlockReader
---@return string name
---@return Draft
local function read(ctx, args, reader)
  local is_named = options.gather(args)
  if args.name then
    give_back_opening(args)
  end
  if not is_named and args.name then
    args.name, args.text = reader.whole_name(args.name, args.text)
  end
  local draft = reader.read(args.text)
  if not draft.has_figures then
    game.refuse("I could not read any figures in that. A stat block goes like: {example}", reader)
  end
  local name = args.name or draft.title and printed.name(printed.spoken_order(draft.title))
  return ctx:read("name", name or game.refuse("That block has no name. Put one first: /import NAME TEXT")),
    draft
end

---@param reader BlockReader
---@return Command
return function(reader)
  return {
    description = "Make a character from a pasted stat block",
    world = "tables",
    despite = "all",
    vault = true,
    args = {
      {
        name = "name",
        type = "name",
        optional = true,
        description = "By default the block's. Orc x3 makes three",
      },
      musters.OPTIONS,
      { name = "keep", type = "flag", description = "Also puts it in your library, for /spawn" },
      { name = "levelup", type = "flag", description = "Lays it over the character of that name" },
      { name = "text", type = "paste", prompt = "Paste the stat block." },
    },
    run = function(ctx, args)
      local name, draft = read(ctx, args, reader)
      if args.levelup then
        args.made = level_up(ctx, name, draft, args.stats)
      else
        args.made, name = musters.make(ctx, name, args.stats, draft:finish())
      end
      local first, lines = args.made[1], summary(args.made, draft)
      local buttons = { musters.sheet_button(first) }
      if args.keep then
        shelf.put(ctx, name, sheets.read(first))
        table.insert(lines, game.text("{name} is in your library.", { name = name }))
      else
        local kept = { name = first, keep = true, title = name }
        table.insert(buttons, { label = "💾 Keep", command = "sheet", args = kept })
      end
      ctx:reply(game.lines(lines), { private = health.is_secret(first), buttons = buttons })
      return args.made
    end,
  }
end
