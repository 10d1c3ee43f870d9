---@type Rule
return {
  timers = {
    alarm = function(owner, payload)
      game
        .place()
        :announce("Alarm for {owner}: {word}", { owner = owner or "the world", word = payload.word })
    end,
  },
}
