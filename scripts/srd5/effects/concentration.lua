local concentration = require("srd5.lib.concentration")

---@type Effect
return {
  name = "Concentration",
  icon = "🧠",
  description = "Keeps one spell going. When it ends, so does all that the spell sustains.",
  max_stacks = 1,
  fields = {
    spell = "a spell",
    -- Whether it ends by itself once it sustains nothing.
    lapses = false,
    -- Why it is ending, for the message.
    cause = "",
  },
  -- Damage that temporary HP took all of changes no HP, so the rule does not see it.
  after_damage = function(_, target, hit)
    if hit.amount == 0 and hit.absorbed then
      concentration.shake(target, hit.absorbed)
    end
  end,
  on_remove = concentration.on_remove,
}
