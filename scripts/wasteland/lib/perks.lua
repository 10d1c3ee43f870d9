-- A perk is a lasting effect with the tag `perk`, learned from a teacher, a book or another survivor.
local places = require("wasteland.lib.places")

local perks = {}

---@class Lesson
---@field perk Definition
---@field from string The name of the teacher or the book.
---@field source Thing|ItemInstance|string The same, as a template's value.

--- The offer stands while both are in one place, until another replaces it.
---@param teacher Character
---@param pupil Character
---@param perk Definition
function perks.offer(teacher, pupil, perk)
  pupil.data.lesson = { teacher = teacher, perk = perk.id }
end

--- A teacher's own perks: not what an aura lends, or what is kept from them.
---@param teacher Character
---@return EffectInstance[]
function perks.teachable(teacher)
  local own = {}
  for _, perk in ipairs(teacher:effects("perk")) do
    if not perk.from_aura and not perk.secret then
      table.insert(own, perk)
    end
  end
  return own
end

--- The other players here who lack one of the teacher's perks. In a crowd, of the first.
---@param teacher Character
---@return Character[]
function perks.pupils(teacher)
  local known, pupils = perks.teachable(teacher), {}
  for _, other in
    ipairs(#known > 0 and teacher.place:characters({ played = true, limit = places.CROWD }) or {})
  do
    for _, perk in ipairs(known) do
      if not other:has(perk.definition) then
        table.insert(pupils, other)
        break
      end
    end
  end
  return pupils
end

--- What a character could learn here and now.
---@param character Character
---@return Lesson[]
function perks.lessons(character)
  local lessons, listed = {}, {}
  local function add(id, from, source)
    local perk = game.definition("effect", id)
    if not listed[perk.id] and not character:has(perk) then
      listed[perk.id] = true
      table.insert(lessons, { perk = perk, from = from, source = source or from })
    end
  end

  local offer = character.data.lesson
  if offer and offer.teacher and offer.teacher.exists and offer.teacher.place == character.place then
    add(offer.perk, offer.teacher.name)
  end
  for _, book in ipairs(character:items("book")) do
    if book.fields.teaches then
      add(book.teaches, book.name, book)
    end
  end
  for _, teacher in ipairs(places.things(character.place, "teaches")) do
    add(teacher.teaches, teacher.name, teacher)
  end
  return lessons
end

return perks
