---@type Command
return {
  extends = "tracker:cast",
  args = {
    { name = "defensively", type = "flag", description = "Provokes nobody, but needs a concentration check" },
  },
}
