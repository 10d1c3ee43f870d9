local summons = require("tracker.lib.summons")

---@type Rule
return { after_command = summons.see_off }
