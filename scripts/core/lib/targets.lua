-- Runs a command over its targets, and answers in one message however many they are.
local health = require("core.lib.health")

local targets = {}

local MOST_BUTTONS = 20

--- Acts on one target, and adds what there is to say of it.
---@param lines Text[]
---@param target any
---@param act fun(target: any): string, Values?
local function add_lines(lines, target, act)
  -- Read first, since `act` may delete the target.
  local name, is_character = game.text("{target}", { target = target }), target.kind == "character"
  local is_hidden = is_character and target.hidden
  local template, values = act(target)
  local has_health = is_character and target.exists
  values = values or {}
  values.target = name
  if is_hidden then
    values.health = has_health and health.numbers(target) or "gone"
    table.insert(lines, game.secret(game.text(template, values)))
    return
  end
  values.health = has_health and health.public(target) or "gone"
  table.insert(lines, game.text(template, values))
  if has_health and health.is_secret(target) and template:find("{health}", 1, true) then
    values.health = health.numbers(target)
    table.insert(lines, game.secret(game.text("{target}: {health}", values)))
  end
end

--- `act` returns a template and its values, which gain `target`, and `health` for a character.
---@param ctx Context
---@param list any[] Characters or items.
---@param act fun(target: any): string, Values?
---@param options? MessageOptions
function targets.each(ctx, list, act, options)
  local lines = {}
  for _, target in ipairs(list) do
    -- A hook of an earlier target may have deleted this one.
    if target.exists then
      add_lines(lines, target, act)
    end
  end
  if #lines > 0 then
    ctx:reply(game.report(lines), options)
  end
end

--- The character that the argument `name` gives, or else the player's own.
---@param ctx Context
---@param named Character?
---@param other_args? Values For the buttons that a player without a character is offered.
---@return Character
function targets.or_self(ctx, named, other_args)
  local character = named or ctx.character
  if character == nil then
    local buttons, page = {}, { limit = MOST_BUTTONS }
    if not ctx.is_gm then
      page.hidden = false
    end
    for _, other in ipairs(ctx.place:characters(page)) do
      local args = { name = other }
      for key, value in pairs(other_args or {}) do
        args[key] = value
      end
      table.insert(buttons, { label = other, command = ctx.command, args = args })
    end
    game.refuse(
      "You have no character, so name one: {usage}",
      { usage = ctx.command.usage },
      { buttons = buttons }
    )
  end
  return character --[[@as Character]]
end

return targets
