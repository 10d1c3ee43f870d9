local health = require("core.lib.health")
local importer = require("pf1.lib.importer")
local statblock = require("pf1.lib.statblock")

local EXPECTED = {
  { "init", "Init" },
  { "ac", "AC" },
  { "touch", "touch AC" },
  { "flatfooted", "flat-footed AC" },
  { "hp", "hp" },
  { "fort", "Fort" },
  { "ref", "Ref" },
  { "will", "Will" },
  { "str", "Str" },
  { "dex", "Dex" },
  { "con", "Con" },
  { "melee", "Melee" },
  { "bab", "Base Atk" },
  { "cmd", "CMD" },
  { "speed", "Speed" },
}
local SHOWN = { "init", "ac", "touch", "fort", "ref", "will", "melee", "ranged", "cmd", "speed" }

---@param block StatBlock
---@return (string|Text)[]
local function not_read(block)
  local missing = {}
  for _, expected in ipairs(EXPECTED) do
    if block.figures[expected[1]] == nil and not block.lacks[expected[1]] then
      table.insert(missing, expected[2])
    end
  end
  if block.figures.ac and block.figures.ac ~= 10 and block.ac_parts == nil then
    table.insert(missing, "the parts of AC")
  end
  for _, piece in ipairs(block.unread) do
    table.insert(missing, piece)
  end
  return missing
end

---@type Command
return {
  description = "Make a character from a pasted stat block",
  world = "tables",
  despite = "all",
  args = {
    { name = "name", type = "name" },
    { name = "text", type = "text", prompt = "Paste the stat block." },
  },
  run = function(ctx, args)
    local block = statblock.read(args.text)
    if next(block.figures) == nil then
      game.refuse(
        "I could not read any figures in that. A stat block goes like: Init +2; AC 14; hp 13; Fort +5"
      )
    end
    local name = ctx:read("name", statblock.whole_name(args.name, args.text))
    local character = importer.create(ctx, name, block)
    local figures, missing = {}, not_read(block)
    for _, stat in ipairs(SHOWN) do
      local values = { stat = game.definition("stat", stat).name, value = character:stat(stat) }
      table.insert(figures, game.text("{stat} {value}", values))
    end
    local values = { name = character, health = health.numbers(character), figures = figures }
    local lines = { game.text("Imported **{name}** ({health}): {figures}.", values) }
    if #character:items() > 0 then
      table.insert(lines, game.text("Weapons: {weapons}.", { weapons = character:items() }))
    end
    if #missing > 0 then
      table.insert(
        lines,
        game.text("Could not read: {missing}. /set fills in a stat.", { missing = missing })
      )
    end
    ctx:reply(game.lines(lines), { private = health.is_secret(character) })
  end,
}
