local constitution = require("tracker.lib.constitution")

return constitution.max_hp("srd5:con_hp")
