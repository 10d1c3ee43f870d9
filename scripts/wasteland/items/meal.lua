-- What each row of food.csv is `like`: a sheet holds the numbers, and this the behaviour.
-- Nobody finds this one, so a pack that changes it changes all food, and one that changes a row only that.
local food = require("wasteland.lib.food")

---@type Item
return {
  name = "Meal",
  hidden = true,
  fields = { heals = 0, stamina = 0 },
  on_use = food.eat,
}
