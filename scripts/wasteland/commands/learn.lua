local buttons = require("wasteland.lib.buttons")
local goals = require("wasteland.lib.goals")
local perks = require("wasteland.lib.perks")
local screens = require("wasteland.lib.screens")

local STAMINA = 20

---@param lessons Lesson[]
---@return Text, MessageOptions
local function menu(lessons)
  local lines, list = { game.text("📖 A lesson takes {cost} stamina.", { cost = STAMINA }) }, {}
  for _, lesson in ipairs(lessons) do
    local perk = lesson.perk
    local values =
      { perk = game.term(perk.label), from = lesson.source, about = game.term(perk.description or "") }
    table.insert(lines, game.text("{perk}, from {from}: {about}", values))
    table.insert(list, { label = perk.label, command = "learn", args = { perk = perk.name } })
  end
  table.insert(list, buttons.LOOK)
  return game.lines(lines), { buttons = list }
end

--- Any part of a name will do, or the whole of its translation.
---@param typed string
---@param name string
---@return boolean
local function is_meant(typed, name)
  return game.fold(name):find(game.fold(typed), 1, true) ~= nil or game.means(typed, name) ~= nil
end

---@type Command
return {
  description = "Learn a perk from a teacher or a book",
  section = "Surviving",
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
    for _, lesson in ipairs(lessons) do
      if is_meant(args.perk, lesson.perk.name) or is_meant(args.perk, lesson.from) then
        ctx.character:pay("stamina", STAMINA)
        ctx.character:apply(lesson.perk)
        ctx:reply("📖 You learn **{perk}** from {from}.", { perk = lesson.perk, from = lesson.source })
        goals.reach(ctx.character, "learn")
        return screens.show_briefly(ctx.character)
      end
    end
    local text, options = menu(lessons)
    game.refuse("Nothing here can teach you that.\n{menu}", { menu = text }, options)
  end,
}
