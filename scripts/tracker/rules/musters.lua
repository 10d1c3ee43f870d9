local musters = require("tracker.lib.musters")

---@type Rule
return { events = { ["tracker:mustering"] = musters.outfit } }
