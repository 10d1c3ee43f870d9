local scores = require("tracker.lib.scores")

return scores.effects("pf1", "con")
