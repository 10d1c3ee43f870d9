local health = require("core.lib.health")
local lists = require("core.lib.lists")
local secrets = require("core.lib.secrets")
local targets = require("core.lib.targets")

local MOST_LINES = 100

---@param part Part
---@return Text
local function amount(part)
  if part.multiply then
    return game.text("×{multiply}", part)
  elseif part.at_least then
    return game.text("at least {at_least}", part)
  elseif part.at_most then
    return game.text("at most {at_most}", part)
  end
  return game.text(part.add < 0 and "{add}" or "+{add}", part)
end

---@param part Part
---@param for_gm boolean
---@return Text
local function line(part, for_gm)
  local texts = part.texts or part
  local notes = { part.type and game.term(part.type) }
  if texts.aura then
    table.insert(notes, game.text("aura of {holder}", { holder = texts.aura }))
  end
  notes[#notes + 1] = for_gm and part.secret and game.term("secret") or nil
  local counted = game.text(
    #notes > 0 and "{amount} {label} ({notes})" or "{amount} {label}",
    { amount = amount(part), label = for_gm and texts.secret or texts.label, notes = notes }
  )
  if part.ignored == nil then
    return counted
  end
  -- Suppression reads the same here as in /status.
  local english = tostring(part.ignored)
  local is_suppressed = english:find("^suppressed by ") or english:find("^paused by ")
  return game.text(
    is_suppressed and "__{counted}, not counted: {ignored}__" or "__{counted}: not counted, {ignored}__",
    { counted = counted, ignored = texts.ignored }
  )
end

---@param character Character
---@param stat Definition
---@param for_gm boolean
---@return Text
local function explanation(character, stat, for_gm)
  local why = character:explain(stat)
  local full = stat.is_pool and character:capacity(stat) or nil
  local lines = {
    game.text(
      full and "**{stat}** of {name}: **{total}** of {full}" or "**{stat}** of {name}: **{total}**",
      { stat = stat, name = character, total = why.total, full = full }
    ),
  }
  if why.base ~= 0 or #why.parts == 0 then
    table.insert(lines, game.text("{base} base", why))
  end
  local parts = {}
  for position = 1, math.min(#why.parts, MOST_LINES) do
    parts[position] = line(why.parts[position], for_gm)
  end
  if #parts > 0 then
    table.insert(lines, game.lines(lists.with_rest(parts, #why.parts)))
  end
  return game.lines(lines)
end

---@type Command
return {
  description = "Explain a stat, part by part",
  kind = "self",
  despite = { "dead", "fighting" },
  args = {
    { name = "stat", type = "stat" },
    { name = "name", type = "character", optional = true },
  },
  run = function(ctx, args)
    local character = targets.or_self(ctx, args.name, { stat = args.stat })
    local is_secret = health.is_secret(character)
    if is_secret and not ctx.is_gm then
      game.refuse("Only the GM knows the numbers of {name}.", { name = character })
    end
    secrets.reply(ctx, function(for_gm)
      return explanation(character, args.stat, for_gm)
    end, { private = is_secret })
  end,
}
