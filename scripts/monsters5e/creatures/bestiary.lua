local bestiaries = require("tracker.lib.import.bestiaries")
local entries = require("monsters5e.lib.entries")
local files = require("monsters5e.lib.files")

local found = {}
for _, path in ipairs(files) do
  for _, record in ipairs(require(path)) do
    table.insert(found, entries.of(record))
  end
end

return bestiaries.creatures(found)
