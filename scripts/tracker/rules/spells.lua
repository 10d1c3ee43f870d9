-- For spells that come through /apply, where nothing has worked their fields out.
local spellbook = require("tracker.lib.spellbook")
local words = require("tracker.lib.words")

---@param application Application
local function fill_form(application)
  local casting, fields = application.definition.fields.casting, application.fields
  local form = fields.form and words.find(casting.forms, fields.form)
  if form then
    fields.form = form.name
    for name, value in pairs(spellbook.fields(casting, spellbook.usual(casting, form.name))) do
      -- What was given stays. The defaults are those of the first form.
      if fields[name] == nil or fields[name] == application.definition.fields[name] then
        fields[name] = value
      end
    end
  elseif fields.form then
    application.cancel = "it has no such form"
  end
end

---@type Rule
return {
  before_apply = {
    effects = "spell",
    run = function(application)
      if application.definition.tags.instant then
        application.cancel = "it leaves no effect, so /cast it"
      elseif application.definition.tags.has_forms then
        fill_form(application)
      end
    end,
  },
}
