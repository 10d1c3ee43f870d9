local lists = require("core.lib.lists")
local people = require("core.lib.people")
local sanctions = require("core.lib.sanctions")
local staff = require("core.lib.staff")

local MOST_LINES = 50

return staff.command({
  description = "List who is banned or muted",
  run = function(ctx)
    local lines, total = {}, 0
    for _, user in ipairs(game.accounts()) do
      local account = game.account(user)
      for _, kind in ipairs({ "ban", "mute" }) do
        total = total + (account[kind] and 1 or 0)
        if account[kind] and #lines < MOST_LINES then
          table.insert(lines, sanctions.line(kind, people.label(account), account[kind]))
        end
      end
    end
    local text = total > 0 and game.lines(lists.with_rest(lines, total))
    ctx:reply(text or game.text("Nobody is banned or muted."), { private = true })
  end,
})
