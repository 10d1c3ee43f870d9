local counters = require("tracker.lib.counters")

---@type Command
return { extends = "core:apply", args = { counters.SPENDING } }
