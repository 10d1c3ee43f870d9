local areas = require("tracker.lib.areas")
local permissions = require("tracker.lib.permissions")
local threats = require("tracker.lib.threats")
local wounds = require("tracker.lib.wounds")

---@type Command
return {
  overrides = "core:damage",
  description = "Deal damage, rolled once for all its targets",
  who = "everyone",
  tags = permissions.SPENDING,
  args = areas.arguments("A number or dice, with types: 7d6[fire]", {
    name = "save",
    type = "text",
    keyword = "save",
    optional = true,
    description = "A save and a DC: those who pass take none, or with half after it take half",
  }, threats.SPELL),
  before = areas.check,
  -- Returns those who did not save.
  run = function(ctx, args)
    local save, failed = args.save and threats.read_save(ctx, args.save), {}
    if save and save.repeats then
      game.refuse("Damage is saved against once. repeat is for /apply and /effect.")
    end
    ---@type Threat
    local threat = {
      source = permissions.source(ctx, args.source),
      is_damage = true,
      is_spell = args.spell_level ~= nil,
      level = args.spell_level,
    }
    areas.each(ctx, args, function(target, roll, lines)
      local values = { target = target }
      if not target.alive then
        table.insert(lines, game.text("{target} is dead already.", values))
        return
      end
      local outcome = threats.face(target, save, threat, lines)
      local share, evades = threats.share(target, save, outcome)
      lines[#lines + 1] = evades
          and game.text(share > 0 and "{target} evades half of it." or "{target} evades it.", values)
        or nil
      if share > 0 then
        wounds.deal(target, roll, { source = args.source, is_spell = threat.is_spell }, lines, share)
      end
      failed[#failed + 1] = outcome == "failed" and target.exists and target.alive and target or nil
    end)
    return failed
  end,
}
