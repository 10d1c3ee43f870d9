-- What ends an effect besides its time, in words.
local endings = {}

-- The host's own occasions: what an effect waits for, and what is said once it has come.
local OCCASIONS = {
  damage = { awaited = "its bearer is hurt", come = "{owner} was hurt." },
  deal = { awaited = "its bearer deals damage", come = "{owner} dealt damage." },
  move = { awaited = "its bearer moves", come = "{owner} has moved." },
  turn_start = { awaited = "its bearer's next turn", come = "{owner}'s turn has begun." },
  encounter_end = { awaited = "the fight ends", come = "The fight is over for {owner}." },
  cannot_act = { awaited = "its bearer cannot act", come = "{owner} cannot act." },
  source_dies = { awaited = "its source dies", come = "Its source is dead.", needs_source = true },
  source_leaves = { awaited = "its source is away", come = "Its source is away.", needs_source = true },
  source_cannot_act = {
    awaited = "its source cannot act",
    come = "Its source cannot act.",
    needs_source = true,
  },
  parent = { come = "What sustained it is gone." },
  opposite = { come = "It met its opposite.", come_by = "{by} brought on its opposite." },
}

--- Each of an effect's `ends_on`, to follow "until". A pack's event goes by its bare name, as a term.
---@param effect EffectInstance
---@return Text[]
function endings.awaited(effect)
  local awaited = {}
  for _, event in ipairs(not effect.implied and effect.definition.ends_on or {}) do
    local occasion = OCCASIONS[event]
    if occasion == nil then
      table.insert(awaited, game.term((event:gsub("^.*:", ""):gsub("_", " "))))
    elseif effect.source or not occasion.needs_source then
      table.insert(awaited, game.text(occasion.awaited))
    end
  end
  return awaited
end

--- A sentence on why an effect has ended, if the host knows of more than its time.
---@param ending Ending
---@param owner Character Who bore it, or carries what did.
---@return Text?
function endings.why(ending, owner)
  local occasion, by = OCCASIONS[ending.event], ending.by
  local template = occasion and (by and not by.hidden and occasion.come_by or occasion.come)
  return template and game.text(template, { owner = owner, by = by })
end

return endings
