-- The data files that may hold a creature: those in a folder called `creature`, or else all.
local all, creatures = {}, {}

for _, path in ipairs(require("data/")) do
  if path:find("%.json$") then
    table.insert(all, path)
    creatures[#creatures + 1] = path:find("/creature/") and path or nil
  end
end

return #creatures > 0 and creatures or all
