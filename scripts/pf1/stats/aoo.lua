local opportunity = require("pf1.lib.opportunity")
local sheet = require("pf1.lib.sheet")

---@type Stat
return {
  name = "Attacks of opportunity",
  description = "Those left until its next turn starts.",
  default = 1,
  whole = true,
  min = 0,
  formula = function(bearer)
    if bearer.kind ~= "character" then
      return {}
    end
    local parts, spent = sheet.parts(bearer, "aoo"), opportunity.spent(bearer)
    if spent > 0 then
      table.insert(parts, { label = "Spent", add = -spent })
    end
    return parts
  end,
}
