-- Tells every player of each hook of the world, so that scenarios can see which ran.

---@param template string
---@param values? Values
local function trace(template, values)
  if settings.trace then
    for _, player in ipairs(game.players()) do
      player:tell("trace: {event}", { event = game.text(template, values) })
    end
  end
end

---@type Rule
return {
  priority = 1,
  on_restart = function()
    trace("restart")
  end,
  on_spawn = function(character)
    trace("spawn {name}", { name = character })
  end,
  on_move = function(character, from, to)
    trace("move {name} from {from} to {to}", { name = character, from = from, to = to })
  end,
  on_damage = function(character, hit)
    trace("damage {name} {amount}", { name = character, amount = hit.amount })
  end,
  on_heal = function(character, hit)
    trace("heal {name} {amount}", { name = character, amount = hit.amount })
  end,
  on_hp_changed = function(character, change)
    trace("hp {name} from {from} to {to}", { name = character, from = change.from, to = change.to })
  end,
  on_death = function(character, death)
    trace("death {name} of {cause}", { name = character, cause = death.cause })
  end,
  on_apply = function(effect, target)
    trace("apply {effect} {name}", { effect = effect, name = target })
  end,
  on_remove = function(effect, target, reason)
    trace("remove {effect} {name} {reason}", { effect = effect, name = target, reason = reason })
  end,
  on_encounter_start = function(encounter)
    trace("encounter start {order}", { order = encounter:order() })
  end,
  on_encounter_end = function(encounter)
    trace("encounter end {order}", { order = encounter:order() })
  end,
  on_round = function(encounter)
    trace("round {round}", { round = encounter.round })
  end,
  on_turn_start = function(_, character)
    trace("turn start {name}", { name = character })
  end,
  on_turn_end = function(_, character)
    trace("turn end {name}", { name = character })
  end,
  on_digest = function(character, lines)
    local line = lines[1]
    trace("digest {name} {effect} {hp}", { name = character, effect = line.name, hp = line.hp })
  end,
  after_command = function(ctx)
    trace("after /{verb}", { verb = ctx.command.key })
  end,
  events = {
    ["core:used"] = function(user, item, target)
      trace("used {item} by {user} on {target}", { item = item, user = user, target = target })
    end,
  },
}
