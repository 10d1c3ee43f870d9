---@type Rule
return {
  overrides = "travel:views",
  events = { ["travel:arrived"] = false, ["travel:halted"] = false },
  after_command = false,
}
