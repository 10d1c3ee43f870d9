---@type Stat
return {
  name = "Stress",
  min = 0,
  max = 200,
  on_change = function(character, change)
    if change.to == 200 then
      character:tell("The heart of {name} gives out.", { name = character })
      character:kill()
    elseif change.from < 100 and change.to >= 100 then
      character:tell("The nerve of {name} breaks.", { name = character })
      character:apply("fear")
    end
  end,
}
