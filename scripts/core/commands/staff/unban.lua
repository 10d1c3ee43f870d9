local sanctions = require("core.lib.sanctions")

return sanctions.lifting("ban", "Lift a ban")
