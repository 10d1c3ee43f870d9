local bestiaries = require("tracker.lib.import.bestiaries")
local entries = require("psrd.lib.entries")

local found = {}
for _, record in ipairs(require("data/records.json")) do
  found[#found + 1] = entries.of(record)
end

return bestiaries.creatures(found)
