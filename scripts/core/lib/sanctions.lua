-- Bans and mutes. The host enforces them; these are the commands that give and lift them.
local people = require("core.lib.people")
local staff = require("core.lib.staff")

local sanctions = {}

---@alias SanctionKind "ban"|"mute"

local WORDS = {
  ban = {
    for_good = "{name} is banned for good.",
    for_a_time = "{name} is banned for {time}.",
    told_for_good = "🚫 You are banned.",
    told_for_a_time = "🚫 You are banned for {time}.",
    none = "{name} is not banned.",
    lifted = "{name} is no longer banned.",
    told_lifted = "✅ Your ban is lifted.",
    lift = "Unban {name}",
  },
  mute = {
    for_good = "{name} is muted for good.",
    for_a_time = "{name} is muted for {time}.",
    told_for_good = "🔇 You are muted. You can go on playing.",
    told_for_a_time = "🔇 You are muted for {time}. You can go on playing.",
    none = "{name} is not muted.",
    lifted = "{name} is no longer muted.",
    told_lifted = "✅ You can speak again.",
    lift = "Unmute {name}",
  },
}

---@param kind SanctionKind
---@param name Template
---@param terms Sanction
---@return Text
function sanctions.line(kind, name, terms)
  local template = WORDS[kind][terms.remaining.unit == "forever" and "for_good" or "for_a_time"]
  local verdict = game.text(template, { name = name, time = terms.remaining })
  return game.join({ verdict, terms.reason and game.text("Reason: {reason}", terms) }, " ")
end

---@param kind SanctionKind
---@param person Person
---@return Button
function sanctions.lift_button(kind, person)
  local args = { name = person.user }
  return { label = game.text(WORDS[kind].lift, person), command = "core:un" .. kind, args = args }
end

--- What a moderator most often does about somebody.
---@param person Person
---@return Button[]
function sanctions.buttons(person)
  local name = people.reference(person)
  return {
    { label = "📜 History", command = "core:history", args = { name = name } },
    { label = "🔇 Mute for 1h", command = "core:mute", args = { name = name, duration = "1h" } },
    { label = "🚫 Ban for 1d", command = "core:ban", args = { name = name, duration = "1d" } },
  }
end

--- Whether a reason begins with a number, with or without a "for" before it.
---@param reason string
---@return boolean
local function is_like_a_duration(reason)
  local word = reason:match("^(%S+) %d")
  return reason:find("^%d") ~= nil or word ~= nil and game.means(word, "for") ~= nil
end

---@param kind SanctionKind
---@param ctx Context
---@param args Values
local function impose(kind, ctx, args)
  -- Or a slip in the duration would make it the reason for a ban that never ends.
  if not args.duration and is_like_a_duration(args.reason or "") then
    game.refuse("Write how long as in {verb} NAME for 2h.", { verb = game.verb(kind) })
  end
  local user, remaining = people.user(args.name), game.duration(args.duration or "forever")
  local name, old = people.label(args.name), game.account(user)[kind]
  local present = old and sanctions.line(kind, name, old)
  -- A report's buttons go to all the staff, and one of them may have acted already.
  if present and ctx.pressed then
    game.refuse("{present} To change that, type {verb}.", { present = present, verb = game.verb(kind) })
  end
  game[kind](user, { duration = args.duration, reason = args.reason })
  ctx:reply(
    game.lines({
      sanctions.line(kind, name, { remaining = remaining, reason = args.reason }),
      present and game.text("Until now: {present}", { present = present }),
    }),
    { buttons = { sanctions.lift_button(kind, args.name) }, private = true }
  )
  local contact = game.community().contact
  local template = WORDS[kind][remaining.unit == "forever" and "told_for_good" or "told_for_a_time"]
  local lines = { game.text(template, { time = remaining }) }
  lines[#lines + 1] = args.reason and game.text("Reason: {reason}", args)
  lines[#lines + 1] = contact and game.text("To appeal: {to}", { to = contact })
  game.tell(user, game.lines(lines), { importance = "important" })
end

---@param kind SanctionKind
---@param description string
---@return Command
function sanctions.imposing(kind, description)
  return staff.command({
    description = description,
    args = {
      { name = "name", type = "person" },
      {
        name = "duration",
        type = "duration",
        keyword = "for",
        optional = true,
        description = "By default, for good",
      },
      { name = "reason", type = "text", optional = true, description = "The player is told it" },
    },
    run = function(ctx, args)
      impose(kind, ctx, args)
    end,
  })
end

---@param kind SanctionKind
---@param description string
---@return Command
function sanctions.lifting(kind, description)
  local function sanctioned()
    local choices = {}
    for _, user in ipairs(game.accounts()) do
      local account = game.account(user)
      choices[#choices + 1] = account[kind] and { label = account.character or account.name, value = user }
    end
    return choices
  end
  return staff.command({
    description = description,
    args = { { name = "name", type = "person", choices = sanctioned } },
    run = function(ctx, args)
      local user, values = people.user(args.name), { name = people.label(args.name) }
      if game.account(user)[kind] == nil then
        game.refuse(WORDS[kind].none, values)
      end
      game[kind](user, nil)
      ctx:reply(WORDS[kind].lifted, values, { private = true })
      game.tell(user, game.text(WORDS[kind].told_lifted), { importance = "important" })
    end,
  })
end

return sanctions
