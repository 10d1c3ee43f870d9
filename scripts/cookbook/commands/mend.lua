---@type Command
return {
  description = "Heal yourself by 10, or with a major slot by 25",
  who = "characters",
  despite = { "fighting" },
  args = { { name = "slot", type = "choice", choices = { "minor", "major" }, default = "minor" } },
  cost = {
    minor_slots = function(_, args)
      return args.slot == "minor" and 1 or nil
    end,
    major_slots = function(_, args)
      return args.slot == "major" and 1 or nil
    end,
  },
  run = function(ctx, args)
    local healed = ctx.character:heal(args.slot == "major" and 25 or 10)
    ctx:reply("You regain {healed} HP.", { healed = healed })
  end,
}
