local scores = require("tracker.lib.scores")

return scores.effects("srd5", "str")
