-- Runs a command over its targets, and answers in one message however many they are.
local health = require("core.lib.health")
local staff = require("core.lib.staff")

local targets = {}

local MOST_BUTTONS = 20
-- What is done to more is news for /announce.
local MOST_TOLD = 100
local GONE = game.term("gone")

--- Acts on one target, and adds what there is to say of it.
---@param lines Text[]
---@param target any
---@param act fun(target: any): string, Values?, boolean?
---@return boolean is_news
local function add_lines(lines, target, act)
  -- Read first, since `act` may delete the target.
  local name, is_character = game.text("{target}", { target = target }), target.kind == "character"
  local is_hidden = is_character and target.hidden
  local template, values, is_unchanged = act(target)
  local has_health = is_character and target.exists
  values = values or {}
  values.target = name
  if is_hidden then
    values.health = has_health and health.numbers(target) or GONE
    table.insert(lines, game.secret(game.text(template, values)))
    return not is_unchanged
  end
  values.health = has_health and health.public(target) or GONE
  table.insert(lines, game.text(template, values))
  if has_health and health.is_secret(target) and template:find("{health}", 1, true) then
    values.health = health.numbers(target)
    table.insert(lines, game.secret(game.text("{target}: {health}", values)))
  end
  return not is_unchanged
end

--- `act` returns a template and its values, which gain `target`, and `health` for a character. A third
--- result says that nothing has changed, so that the target's player is not told.
---@param ctx Context
---@param list any[] Characters or items.
---@param act fun(target: any): string, Values?, boolean?
---@param options? MessageOptions
function targets.each(ctx, list, act, options)
  -- The reply goes ahead of what hooks say meanwhile, so that a blow comes before its death.
  local lines, placed = {}, { at = game.mark() }
  for key, value in pairs(options or {}) do
    placed[key] = value
  end
  local are_told = #list <= MOST_TOLD and ctx.targets_left == nil
  for _, target in ipairs(list) do
    -- A hook of an earlier target may have deleted this one.
    if target.exists then
      local player, first = target.kind == "character" and are_told and target.player, #lines + 1
      if add_lines(lines, target, act) then
        staff.tell(ctx, player or nil, lines[first], placed.at)
      end
    end
  end
  if #lines > 0 then
    ctx:reply(game.report(lines, nil, ctx.targets_left), placed)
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
    game.refuse("You have no character, so name one: {usage}", ctx.command, { buttons = buttons })
  end
  return character --[[@as Character]]
end

return targets
