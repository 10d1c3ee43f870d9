local rest = require("pf1.lib.rest")

---@type Rule
return { events = { ["tracker:resting"] = rest.on_resting } }
