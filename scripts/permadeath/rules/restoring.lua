-- One who is brought back leaves no corpse.

---@type Rule
return {
  events = {
    ["core:restored"] = function(character)
      local corpse = character.data.corpse
      if corpse then
        for _, item in ipairs(corpse:items()) do
          item:move(character)
        end
        corpse:delete()
      end
    end,
  },
}
