---@type Command
return {
  description = "Speak to everyone who is here. Plain text does the same",
  section = "Other players",
  world = "shared",
  who = "characters",
  kind = "speech",
  despite = { "dead", "fighting" },
  plain_text = true,
  args = { { name = "words", type = "text", prompt = "What do you say?" } },
  run = function(ctx, args)
    local speaker = ctx.character
    local values = { name = speaker, words = args.words }
    ctx:reply("💬 **{name}**: {words}", values)
    -- The living do not hear the dead.
    local is_ghost = not speaker.alive
    local is_among_dead = is_ghost and (ctx.place.definition or {}).for_dead
    local except = is_among_dead and ctx.place:characters() or {}
    table.insert(except, speaker)
    ctx.place:announce(
      "💬 **{name}**: {words}",
      values,
      { except = except, dead = is_ghost and not is_among_dead }
    )
  end,
}
