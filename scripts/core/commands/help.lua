local effects = require("core.lib.effects")

---@param command Definition
---@return Text
local function details(command)
  local lines = { game.text("`{usage}`\n{description}", command) }
  for _, argument in ipairs(command.args) do
    if argument.description then
      local values = { name = game.capitals(argument.name), text = game.term(argument.description) }
      table.insert(lines, game.text("{name}: {text}", values))
    end
  end
  local costs = {}
  for _, pool in ipairs(game.definitions("stat")) do
    local amount = command.cost[pool.id]
    costs[#costs + 1] = amount and game.text("{amount} {pool}", { amount = amount, pool = pool })
  end
  lines[#lines + 1] = #costs > 0 and game.text("Cost: {costs}", { costs = costs }) or nil
  lines[#lines + 1] = command.cooldown and game.text("Cooldown: {cooldown}", command)
  return game.lines(lines)
end

---@param effect Definition
---@return Text
local function about_effect(effect)
  local lines =
    { game.text("**{label}**", effect), effect.description and game.text("{description}", effect) }
  if effect.duration ~= "forever" then
    table.insert(lines, game.text("Lasts: {duration}", effect))
  end
  for _, implied in ipairs(effects.definitions("effect", effect.implies)) do
    local template = implied.description and "Also {label}: {description}" or "Also {label}"
    lines[#lines + 1] = not implied.secret and game.text(template, implied) or nil
  end
  local cures, fields = effects.definitions("item", effect.cures), {}
  lines[#lines + 1] = #cures > 0 and game.text("Cured by: {cures}", { cures = cures }) or nil
  for name, value in pairs(effect.fields) do
    fields[#fields + 1] = type(value) ~= "table" and string.format("%s=%s", name, tostring(value)) or nil
  end
  table.sort(fields)
  lines[#lines + 1] = #fields > 0 and game.text("Values: {fields}", { fields = fields }) or nil
  return game.lines(lines)
end

---@param commands Definition[]
---@return Text
local function overview(commands)
  table.sort(commands, function(a, b)
    return a.key < b.key
  end)
  local sections, headings = {}, {}
  for _, command in ipairs(commands) do
    local heading = command.section or command.for_gm and "For the GM" or "Commands"
    if sections[heading] == nil then
      local rank = command.for_gm and 3 or command.section and 2 or 1
      sections[heading] = { rank = rank }
      table.insert(headings, heading)
    end
    table.insert(sections[heading], game.text("`{usage}`  {description}", command))
  end
  table.sort(headings, function(a, b)
    local difference = sections[a].rank - sections[b].rank
    return difference < 0 or difference == 0 and a < b
  end)
  local parts = {}
  for position, heading in ipairs(headings) do
    local values = { heading = game.text(heading), commands = game.lines(sections[heading]) }
    parts[position] = game.text("**{heading}**\n{commands}", values)
  end
  return game.join(parts, "\n\n")
end

---@type Command
return {
  description = "List the commands, or explain one or an effect",
  kind = "self",
  despite = "all",
  args = {
    { name = "verb", type = "command", optional = true },
    { name = "effect", type = "effect", optional = true },
  },
  run = function(ctx, args)
    if args.verb or not args.effect then
      ctx:reply(args.verb and details(args.verb) or overview(ctx:commands()))
    elseif not args.effect.secret then
      ctx:reply(about_effect(args.effect))
    elseif ctx.is_gm then
      ctx:reply(game.secret(about_effect(args.effect)))
    else
      game.refuse("That is for the GM to know.")
    end
  end,
}
