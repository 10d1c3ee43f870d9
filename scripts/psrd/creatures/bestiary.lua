local bestiaries = require("tracker.lib.import.bestiaries")
local entries = require("psrd.lib.entries")
local files = require("psrd.lib.files")

local found = {}
for _, path in ipairs(files) do
  found[#found + 1] = entries.of(require(path))
end

return bestiaries.creatures(found)
