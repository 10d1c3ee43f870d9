local sanctions = require("core.lib.sanctions")

return sanctions.lifting("mute", "Lift a mute")
