-- For an item, which it destroys when it has run its course.
---@type Effect
return {
  name = "Rust",
  duration = "2 ticks",
  on_tick = function(_, item)
    game.place():announce("{item} flakes.", { item = item })
  end,
  on_remove = function(_, item, reason)
    if reason == "expired" then
      item:delete()
    end
  end,
}
