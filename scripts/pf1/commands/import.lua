local command = require("tracker.lib.import.command")
local importer = require("pf1.lib.importer")

return command(importer.READER)
