local sheet = require("pf1.lib.sheet")
local vitals = require("pf1.lib.vitals")

---@type Command
return {
  extends = "core:set",
  after = function(ctx, args)
    local character = args.name
    sheet.fit_typed(ctx, { character }, args.stats)
    if character:stat("uncanny_dodge") > 0 then
      character:remove("flatfooted")
    end
    vitals.check_death(character)
  end,
}
