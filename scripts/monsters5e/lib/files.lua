-- The data files that hold monsters.
local files = {}

for _, path in ipairs(require("data/")) do
  files[#files + 1] = path:lower():find("monsters[^/]*%.json$") and path or nil
end

return files
