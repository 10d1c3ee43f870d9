local bestiaries = require("tracker.lib.import.bestiaries")
local files = require("monsters5e.lib.files")

return bestiaries.reminder(
  #files == 0,
  "The pack monsters5e has no data yet. The host's owner copies `5e-SRD-Monsters.json` of "
    .. "github.com/5e-bits/5e-database into `monsters5e/data/`, as docs/monsters.md shows."
)
