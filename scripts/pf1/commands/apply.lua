local inflicting = require("tracker.lib.inflicting")

---@type Command
return { extends = "core:apply", args = inflicting.ARGS, before = inflicting.before, after = inflicting.after }
