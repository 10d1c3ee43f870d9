-- /help SPELL also says how it is cast.
local ruleset = require("tracker.lib.ruleset")
local terms = require("tracker.lib.terms")
local words = require("tracker.lib.words")

local DETAILS = {
  { "lasts", "lasts {value}" },
  { "attack", "a {value} attack" },
  { "damage", "{value} damage" },
  { "heal", "heals {value}" },
  { "limit", "only {value}" },
  { "on_save", "on a save {value}" },
  { "concentration", "concentration: {value}" },
}

--- A cell of the sheet, with brackets for its braces.
---@param written string
---@return Template|Span
local function readable(written)
  local pooled, text = written:match("^(.*) in all$"), written:gsub("{", "("):gsub("}", ")")
  if pooled then
    return game.text("{pool} in all", { pool = readable(pooled) })
  end
  local before, id, after = text:match("^(.-)(%a+_[%a_]+)(.*)$")
  return id and game.join({ terms.within(before), game.term((id:gsub("_", " "))), terms.within(after) }, "")
    or terms.length(text)
end

---@param spell Definition
---@return any[]
local function details_of(spell)
  local casting, name_save = spell.fields.casting, ruleset.current().name_save
  ---@type any[]
  local details, others = { game.text("level {grade}", { grade = casting.grade }) }, {}
  for class, grade in pairs(casting.grades) do
    table.insert(others, string.format("%s %d", class, grade))
  end
  table.sort(others)
  details[#details + 1] = #others > 0 and game.join(terms.each(others), ", ") or nil
  table.insert(details, game.text("targets: {targets}", { targets = readable(casting.targets) }))
  details[#details + 1] = casting.save and name_save and name_save(casting.save.stat) or nil
  details[#details + 1] = spell.tags.unresisted and game.text("no spell resistance") or nil
  for _, detail in ipairs(DETAILS) do
    local value = casting[detail[1]]
    details[#details + 1] = value and game.text(detail[2], { value = readable(value) }) or nil
  end
  local forms = terms.each(words.names(casting.forms))
  details[#details + 1] = #forms > 0 and game.text("as {forms}", { forms = forms }) or nil
  return details
end

---@type Command
return {
  extends = "core:help",
  after = function(ctx, args)
    local spell = not args.verb and args.effect
    if spell and spell.tags.spell and spell.fields.casting then
      ctx:reply("With /cast: {details}.", { details = game.join(details_of(spell), "; ") })
    end
  end,
}
