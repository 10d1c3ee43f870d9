local bestiaries = require("tracker.lib.import.bestiaries")
local files = require("psrd.lib.files")

return bestiaries.reminder(
  #files == 0,
  "The pack psrd has no data yet. The host's owner copies the `creature` folders of "
    .. "github.com/devonjones/PSRD-Data into `psrd/data/`, as docs/monsters.md shows."
)
