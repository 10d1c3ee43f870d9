-- The message of the day. Each player is shown it once, with their next command.
local motd = {}

---@return Text?
function motd.text()
  return game.data.motd and game.text("📰 {text}", { text = game.data.motd })
end

---@param text string?
function motd.set(text)
  game.data.motd, game.data.motd_number = text, (game.data.motd_number or 0) + 1
end

--- Whether it is new to the player, which it then no longer is.
---@param player Player
---@return boolean
function motd.is_news_to(player)
  local is_news = game.data.motd ~= nil and player.data.motd_number ~= game.data.motd_number
  if is_news then
    player.data.motd_number = game.data.motd_number
  end
  return is_news
end

return motd
