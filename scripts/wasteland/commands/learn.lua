local buttons = require("wasteland.lib.buttons")
local goals = require("wasteland.lib.goals")
local perks = require("wasteland.lib.perks")
local screens = require("wasteland.lib.screens")
local stamina = require("wasteland.lib.stamina")

local STAMINA = 20

---@param lessons Lesson[]
---@return Text, MessageOptions
local function menu(lessons)
  local lines, list = { game.text("📖 A lesson takes {cost} stamina.", { cost = STAMINA }) }, {}
  for _, lesson in ipairs(lessons) do
    local perk = lesson.perk
    local values = { perk = perk.label, from = lesson.from, about = perk.description or "" }
    table.insert(lines, game.text("{perk}, from {from}: {about}", values))
    table.insert(list, { label = perk.label, command = "learn", args = { perk = perk.name } })
  end
  table.insert(list, buttons.LOOK)
  return game.lines(lines), { buttons = list }
end

---@type Command
return {
  description = "Learn a perk from a teacher or a book",
  who = "characters",
  args = {
    { name = "perk", type = "text", optional = true, description = "The perk, or its teacher or book" },
  },
  run = function(ctx, args)
    local lessons = perks.lessons(ctx.character)
    if #lessons == 0 then
      screens.refuse(ctx.character, "There is nothing new to learn here. Find a teacher or a book.")
    elseif args.perk == nil then
      return ctx:reply(menu(lessons))
    end
    local wanted = game.fold(args.perk)
    for _, lesson in ipairs(lessons) do
      if
        game.fold(lesson.perk.name):find(wanted, 1, true) or game.fold(lesson.from):find(wanted, 1, true)
      then
        stamina.spend(ctx.character, STAMINA)
        ctx.character:apply(lesson.perk)
        ctx:reply("📖 You learn **{perk}** from {from}.", lesson)
        goals.reach(ctx.character, "learn")
        return screens.show_briefly(ctx.character)
      end
    end
    local text, options = menu(lessons)
    game.refuse("Nothing here can teach you that.\n{menu}", { menu = text }, options)
  end,
}
