-- Reads a translation of `hp=` before the command runs, so that packs which extend it only ever see `hp`.
---@type Rule
return {
  on_command = {
    commands = { "add", "set" },
    run = function(_, args)
      if type(args.stats) ~= "table" then
        return
      end
      for name, value in pairs(table.clone(args.stats)) do
        if name ~= "hp" and game.means(name, "hp") then
          args.stats.hp, args.stats[name] = value, nil
        end
      end
    end,
  },
}
