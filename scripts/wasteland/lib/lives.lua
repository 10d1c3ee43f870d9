-- How long survivors have lived, and the board of those who lived longest. Sleep does not count.
local lives = {}

local ON_THE_BOARD = 10

---@class Life
---@field character Character? Nil once the dead are cleared away.
---@field player Player
---@field name string
---@field seconds number

---@param character Character
function lives.begin(character)
  character.data.born = game.now()
end

--- Those who were there before lives were timed count from then.
function lives.start_timing()
  game.place().data.timed_since = game.place().data.timed_since or game.now()
end

--- The time between a death and a restoration is no part of a life.
---@param character Character
function lives.resume(character)
  character.data.slept = (character.data.slept or 0) + game.now() - (character.data.died or game.now())
  character.data.died = nil
end

---@param character Character
---@return number
function lives.seconds(character)
  local data, asleep = character.data, character:effects("asleep")[1]
  local born = data.born or game.place().data.timed_since or 0
  return (data.died or game.now()) - born - (data.slept or 0) - (asleep and asleep.age or 0)
end

---@param character Character
---@return Life
local function life_of(character)
  return {
    character = character,
    player = character.player,
    name = character.name,
    seconds = lives.seconds(character),
  }
end

--- The board, with the living brought up to date and these others considered.
---@param others Character[]
---@return Life[]
function lives.board(others)
  local board, listed = {}, {}
  for _, life in ipairs(game.place().data.board or {}) do
    local character = life.character
    table.insert(board, character and character.player and life_of(character) or table.clone(life))
    listed[character or life] = true
  end
  for _, other in ipairs(others) do
    board[#board + 1] = not listed[other] and life_of(other) or nil
    listed[other] = true
  end
  for position, life in ipairs(board) do
    life.position = position
  end
  table.sort(board, function(a, b)
    return a.seconds > b.seconds or a.seconds == b.seconds and a.position < b.position
  end)
  return table.move(board, 1, ON_THE_BOARD, 1, {})
end

---@param board Life[]
local function store(board)
  local last = board[ON_THE_BOARD]
  game.place().data.board, game.place().data.board_floor = board, last and last.seconds
end

--- Puts a character on the board, if it has lived long enough.
---@param character Character
function lives.consider(character)
  if character.player and lives.seconds(character) > (game.place().data.board_floor or 0) then
    store(lives.board({ character }))
  end
end

---@param character Character
function lives.finish(character)
  character.data.died = game.now()
  lives.consider(character)
end

---@param player Player
function lives.forget(player)
  local kept = {}
  for _, life in ipairs(game.place().data.board or {}) do
    kept[#kept + 1] = life.player ~= player and life or nil
  end
  store(kept)
end

return lives
