local sanctions = require("core.lib.sanctions")

return sanctions.imposing("ban", "Keep a player out of every world and table")
