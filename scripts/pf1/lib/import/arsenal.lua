-- What a weapon's name says of it, since a stat block prints no more.
local printed = require("tracker.lib.import.printed")

local arsenal = {}

local B, P, S = "bludgeoning", "piercing", "slashing"

-- The first row with a match counts. A name matches at the end of a word: `bow` in `longbow`.
-- translate: none
local ROWS = {
  { "bite, jaws", B .. " " .. P .. " " .. S, "natural" },
  { "claw", B .. " " .. S, "natural" },
  { "talon, rake", S, "natural" },
  { "gore, sting, stinger, horn, tusk, quill, spine", P, "natural" },
  { "slam, hoof, hooves, tentacle, wing, pincer, tail, tail slap, arm, tendril, vine, stomp", B, "natural" },
  { "unarmed strike, unarmed, flurry of blows, fist", B, "light" },
  { "greatsword, greataxe, falchion, glaive, guisarme, curve blade, bardiche", S, "two_handed" },
  { "halberd, scythe", P .. " " .. S, "two_handed" },
  { "greatclub, heavy flail, dire flail, staff, maul, earth breaker", B, "two_handed" },
  { "longspear, ranseur, lance, spiked chain", P, "two_handed" },
  { "shortspear, javelin, trident, dart, shuriken, starknife, harpoon", P, "thrown" },
  { "spear", P, "two_handed thrown" },
  { "punching dagger, short sword, shortsword, rapier, siangham, spike, spiked gauntlet", P, "light" },
  { "dagger, knife", P .. " " .. S, "light thrown" },
  { "throwing axe, handaxe, chakram", S, "light thrown" },
  { "kukri, sickle, kama, whip", S, "light" },
  { "morningstar", B .. " " .. P, "" },
  { "bow, pick", P, "" },
  { "club, light hammer, sling, rock, boulder, bolas, aklys", B, "thrown" },
  { "sap, gauntlet, nunchaku, sai", B, "light" },
  { "mace, hammer, flail, shield, bash, cudgel", B, "" },
  { "sword, axe, scimitar, katana, cutlass, urgrosh, blade", S, "" },
}

-- translate: none
local QUALITIES = {
  { "adamantine", "adamantine" },
  { "cold iron", "cold_iron" },
  { "silver", "silver" },
  { "silvered", "silver" },
  { "mithral", "silver" },
  { "holy", "good" },
  { "unholy", "evil" },
  { "axiomatic", "lawful" },
  { "anarchic", "chaotic" },
  { "ghost touch", "ghost_touch" },
}

---@type { pattern: string, types: string, traits: table<string, boolean> }[]
local KINDS = {}
for _, row in ipairs(ROWS) do
  for _, name in ipairs(printed.list(row[1])) do
    -- `arm` is no part of a swarm, nor `wing` of a throwing axe.
    local start = row[3] == "natural" and name ~= "claw" and "%f[%a]" or ""
    table.insert(
      KINDS,
      { pattern = start .. name .. "s?%f[%A]", types = row[2], traits = printed.set(row[3]) }
    )
  end
end

--- Its types of damage, and whether it is `natural`, `light`, `two_handed` or `thrown`.
---@param name string In lower case.
---@return string? types
---@return table<string, boolean> traits
function arsenal.kind(name)
  local found, last = nil, 0
  for _, kind in ipairs(KINDS) do
    -- The noun comes last, so a horn bow is a bow.
    local _, ending = name:find(kind.pattern)
    if ending and ending > last then
      found, last = kind, ending
    end
  end
  return found and found.types, found and found.traits or {}
end

--- What it counts as against DR.
---@param name string In lower case.
---@return string[]
function arsenal.qualities(name)
  local found = {}
  for _, quality in ipairs(QUALITIES) do
    found[#found + 1] = printed.has_word(name, quality[1]) and quality[2] or nil
  end
  return found
end

return arsenal
