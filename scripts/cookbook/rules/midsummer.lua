local function follow_the_date()
  local date = game.date()
  if date.month == 6 and date.day == 21 then
    game.world():apply("midsummer")
  else
    game.world():remove("midsummer")
  end
end

---@type Rule
return {
  on_load = function()
    follow_the_date()
    game.set_timer("midnight")
  end,
  timers = { midnight = { at = "00:00", run = follow_the_date } },
}
