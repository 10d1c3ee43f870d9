-- /weapon names each one and sets its fields.
---@type Item
return {
  name = "Weapon",
  icon = "⚔️",
  description = "Its bonuses, and the effects on it, count only for attacks with it.",
  tags = { "weapon" },
  slot = "weapon",
  fields = {
    dice = "1d6",
    threat = 20,
    multiplier = 2,
    ranged = false,
    touch = false,
    two_handed = false,
    nonlethal = false,
    -- A ranged weapon that adds Str to damage, as a thrown one or a composite bow does.
    thrown = false,
    off_hand = false,
    -- In the off hand, a light weapon eases the penalties of both.
    light = true,
    -- Whether a high base attack gives it further attacks.
    iterative = true,
    -- The penalties of its attacks where they are not the usual ones, such as `0/0/-5` for a flurry.
    sequence = "",
    natural = false,
    secondary = false,
    -- How many of a natural attack there are.
    times = 1,
    -- It hits without a roll, as a swarm does.
    automatic = false,
    -- Dice that a critical hit does not multiply.
    extra = "",
    rider = "",
  },
}
