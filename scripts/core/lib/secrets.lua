-- What players may not know: hidden characters, and secret effects.
local secrets = {}

--- Stands for a secret effect in the middle of a sentence. As a value, give it to `game.term`.
secrets.UNKNOWN = "something unknown"

--- Whether it is a hidden character, or something that one carries.
---@param bearer any
---@return boolean
function secrets.is_hidden(bearer)
  while bearer.kind == "item" do
    bearer = bearer.holder
  end
  return bearer.kind == "character" and bearer.hidden
end

--- Replies with what `word` gives for the caller. Where a GM's version says more, it is
--- private, and a table gets the players' version so that silence gives nothing away.
---@param ctx Context
---@param word fun(for_gm: boolean): Text
---@param options MessageOptions
function secrets.reply(ctx, word, options)
  local open = word(false)
  local whole = ctx.is_gm and word(true)
  if not whole or tostring(whole) == tostring(open) then
    ctx:reply(open, options)
  elseif game.is_table() and not options.private then
    ctx:reply(game.secret(whole, open), options)
  else
    ctx:reply(game.secret(whole), options)
  end
end

return secrets
