---@diagnostic disable-next-line: assign-type-mismatch
---@type Effect
return { overrides = "lab:venom", on_tick = false }
