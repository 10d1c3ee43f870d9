local effects = require("core.lib.effects")
local inventory = require("core.lib.inventory")
local secrets = require("core.lib.secrets")

local MOST_CHOICES = 20

---@param item ItemInstance
---@param target Character
---@return EffectInstance[]
local function curable(item, target)
  local found = {}
  for _, effect in ipairs(effects.stored(target)) do
    if item:cures(effect) then
      table.insert(found, effect)
    end
  end
  return found
end

--- Players know a tick as a turn in a fight, and as a cycle outside one.
---@param effect EffectInstance
---@param target Character
---@return Text
local function time_left(effect, target)
  local left = effect.remaining
  if left.unit ~= "ticks" then
    return effects.time_left(effect)
  end
  local template = target.encounter and "{count, plural, one {# turn} other {# turns}} left"
    or "{count, plural, one {# cycle} other {# cycles}} left"
  return game.text(template, { count = left.amount })
end

---@param ctx Context
---@param item ItemInstance
---@param target Character
---@param groups { effect: EffectInstance }[]
local function offer_stacks(ctx, item, target, groups)
  local buttons = {}
  for position = 1, math.min(#groups, MOST_CHOICES) do
    local effect = groups[position].effect
    local values =
      { effect = effects.label(effect), time = time_left(effect, target), damage = effect.fields.damage }
    table.insert(buttons, {
      label = game.text(
        type(values.damage) == "number" and "{effect} (-{damage}): {time}" or "{effect}: {time}",
        values
      ),
      command = "use",
      args = { item = item, name = target, stack = effect },
    })
  end
  ctx:reply(
    "Which one should {item} treat?",
    { item = item },
    { buttons = buttons, back = true, private = true }
  )
end

--- Cures one stack, and says what happened. Returns whether there was one.
---@param ctx Context
---@param item ItemInstance
---@param stack EffectInstance?
---@return boolean
local function treat(ctx, item, stack)
  if stack then
    local name = stack.secret
      and game.secret(game.text("{stack}", { stack = stack }), game.term(secrets.UNKNOWN))
    ctx:reply("✨ Treated {effect}!", { effect = name or stack })
    return stack:remove("cured", {
      by = item.holder --[[@as Character]],
      item = item,
    })
  end
  local treats = effects.definitions("effect", item.definition.treats)
  if #treats > 0 then
    ctx:reply("⚠️ No {effects} to treat.", { effects = game.join(treats, " or ") })
  end
  return false
end

---@type Command
return {
  description = "Use an item, on yourself or on somebody else",
  section = "Things",
  despite = { "fighting" },
  args = {
    { name = "item", type = "item", held_by = "name", choices = inventory.choices(inventory.is_usable) },
    { name = "name", type = "character", keyword = "on", optional = true },
    { name = "stack", type = "effect_instance", optional = true },
  },
  run = function(ctx, args)
    local item, user = args.item, args.item.holder
    local target, definition = args.name or user, item.definition
    if not inventory.is_usable(item) then
      game.refuse(
        definition.slot and "{item} is for wearing or wielding: /equip it." or "{item} has no use by itself.",
        args
      )
    elseif not target.alive then
      game.refuse("{name} is dead.", { name = target })
    elseif args.stack and not (args.stack.bearer == target and item:cures(args.stack)) then
      game.refuse("{item} cannot treat that.", args)
    end

    -- A secret effect is never offered, and is treated only when no other is.
    local stacks = curable(item, target)
    local groups = effects.distinct(effects.known(stacks))
    if args.stack == nil and #groups > 1 then
      return offer_stacks(ctx, item, target, groups)
    end
    local values = { user = user, item = item, target = target }
    if target ~= ctx.character or #definition.treats == 0 then
      ctx:reply(target == user and "{user} uses {item}." or "{user} uses {item} on {target}.", values)
    end
    if target ~= user and target.player and target.player ~= ctx.player and not game.is_table() then
      target:tell("{user} uses {item} on you.", values)
    end
    local has_cured = treat(ctx, item, args.stack or groups[1] and groups[1].effect or stacks[1])
    if has_cured or definition.has_use then
      item:use(user, target)
      if definition.consumable and item.exists then
        item:spend()
      end
      game.emit("core:used", user, definition, target)
    end
  end,
}
