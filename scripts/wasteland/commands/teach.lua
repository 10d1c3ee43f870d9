local buttons = require("wasteland.lib.buttons")
local people = require("core.lib.people")
local perks = require("wasteland.lib.perks")
local screens = require("wasteland.lib.screens")

---@param ctx Context
---@return Definition[]
local function known_perks(ctx)
  local known = {}
  for _, perk in ipairs(perks.teachable(ctx.character)) do
    table.insert(known, perk.definition)
  end
  return known
end

---@param ctx Context
---@return Character[]
local function pupils(ctx)
  return perks.pupils(ctx.character)
end

---@type Command
return {
  description = "Offer to teach another player a perk that you know",
  section = "Other players",
  who = "characters",
  args = {
    { name = "perk", type = "choice", choices = known_perks, prompt = "Teach what?" },
    { name = "name", type = "character", keyword = "to", choices = pupils, prompt = "Teach whom?" },
  },
  run = function(ctx, args)
    local perk, pupil = game.definition("effect", args.perk), args.name
    local values = { perk = perk, name = pupil, teacher = ctx.character }
    people.check_not_muted(ctx)
    if pupil.player == nil or not pupil.alive then
      screens.refuse(ctx.character, "{name} will not listen.", values)
    elseif pupil:has(perk) then
      screens.refuse(ctx.character, "{name} knows {perk} already.", values)
    end
    perks.offer(ctx.character, pupil, perk)
    ctx:reply("You offer to teach {name} {perk}.", values, { buttons = { buttons.LOOK } })
    local accept =
      { label = game.text("📖 Learn {perk}", values), command = "learn", args = { perk = perk.name } }
    if not people.ignores(pupil.player, ctx.player) then
      pupil:tell("{teacher} offers to teach you **{perk}**.", values, { buttons = { accept } })
    end
  end,
}
