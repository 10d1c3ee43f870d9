local constitution = require("tracker.lib.constitution")

return constitution.max_hp("pf1:con_hp")
