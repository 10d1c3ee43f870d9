-- The benchmark's load as one would write it by hand for Tarantool: LuaJIT with no sandbox and no budgets, and a
-- log that is synced at each commit. It prints the median of its cycles in seconds. Run it in an empty folder.
local box = require("box")
local clock = require("clock")

local CHARACTERS = tonumber(...) or 100000
local CYCLES = 7
local PER_COMMIT = 2000
local FULL_HP = 1000000

---@class PeerEffect
---@field damage integer
---@field on_tick fun(effect: PeerEffect, target: { hp: integer })

---@param effect PeerEffect
---@param target { hp: integer }
local function hurt(effect, target)
  target.hp = target.hp - effect.damage
end

---@type table<string, PeerEffect>
local DEFINITIONS = {
  burn = { damage = 1, on_tick = hurt },
  chill = { damage = 2, on_tick = hurt },
  rot = { damage = 3, on_tick = hurt },
}

box.cfg({ wal_mode = "fsync", memtx_memory = 2 ^ 30, log_level = 1 })
local characters = box.schema.space.create("characters")
characters:create_index("primary")
local effects = box.schema.space.create("effects")
effects:create_index("primary", { parts = { { 1, "unsigned" }, { 2, "string" } } })

---@param act fun(id: integer)
local function for_everyone(act)
  box.begin()
  for id = 1, CHARACTERS do
    act(id)
    if id % PER_COMMIT == 0 then
      box.commit()
      box.begin()
    end
  end
  box.commit()
end

---@param id integer
local function create(id)
  characters:insert({ id, "C" .. id, FULL_HP, 0 })
  for name in pairs(DEFINITIONS) do
    effects:insert({ id, name })
  end
end

---@param id integer
local function tick(id)
  local target = { hp = characters:get(id)[3] }
  for _, stored in ipairs(effects:select(id)) do
    local definition = DEFINITIONS[stored[2]]
    pcall(definition.on_tick, definition, target)
  end
  characters:update(id, { { "=", 3, target.hp }, { "+", 4, 1 } })
end

for_everyone(create)
local seconds = {}
for cycle = 1, CYCLES do
  local began = clock.monotonic()
  for_everyone(tick)
  seconds[cycle] = clock.monotonic() - began
end
assert(characters:get(CHARACTERS)[3] == FULL_HP - 6 * CYCLES, "a tick was lost")
table.sort(seconds)
print(seconds[math.ceil(CYCLES / 2)])
require("os").exit(0)
