local sanctions = require("core.lib.sanctions")

return sanctions.imposing("mute", "Keep a player from speaking")
