-- In the wet, Burn is cancelled, Hellfire is weakened to a short Burn, and nothing else changes.
---@type Rule
return {
  before_apply = function(application)
    if settings.weather == "dry" then
      return
    elseif application.effect == "lab:burn" then
      application.cancel = "it is too wet"
    elseif application.effect == "lab:hellfire" then
      application.effect = "burn"
      application.duration = "1 tick"
      application.fields = { damage = 7 }
    end
  end,
}
