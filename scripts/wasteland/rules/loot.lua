local loot = require("wasteland.lib.loot")

---@type Rule
return {
  -- A slip in the sheet is reported as it is saved, and not when somebody first searches there.
  on_load = loot.check_sheet,
}
