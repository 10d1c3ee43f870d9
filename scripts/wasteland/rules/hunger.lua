-- Hunger is a timer rather than an effect, so that a healthy survivor has no statuses.
local food = require("wasteland.lib.food")
local lives = require("wasteland.lib.lives")

-- Above the mark for a warning, so that only those with an empty bag get one.
local STARVING_HP = 30

-- These are part of going to sleep.
local DO_NOT_WAKE = { ["wasteland:sleep"] = true, ["wasteland:notify"] = true, ["core:stop"] = true }

---@param character Character
local function start(character)
  if character.player then
    character:set_timer("hunger")
  end
end

---@param character Character
local function bite(character)
  -- The banned cannot eat, and a ban is no death sentence.
  if character.player and game.account(character.player.user).ban then
    return
  end
  lives.consider(character)
  character:damage(1, { kind = "hunger", cause = "hunger" })
  if settings.eat_when_starving and character.hp > 0 and character.hp <= STARVING_HP then
    food.eat_from_bag(character)
  end
end

---@type Rule
return {
  on_spawn = start,
  events = { ["core:restored"] = start },

  on_death = function(character)
    character:cancel_timer("hunger")
  end,

  before_command = function(ctx)
    local character = ctx.character
    if character and not DO_NOT_WAKE[ctx.command.id] and character:remove("asleep") > 0 then
      ctx:reply("🌅 You wake up.")
    end
  end,

  timers = { hunger = { every = { setting = "hunger_every" }, run = bite } },
}
