local command = require("tracker.lib.import.command")
local importer = require("srd5.lib.importer")

return command(importer.READER)
