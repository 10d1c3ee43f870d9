---@type Item
return {
  name = "Smelling Salts",
  icon = "🧂",
  description = "Revives another player who is incapacitated.",
  -- A game can put these in its loot by this tag, without depending on this pack.
  tags = { "revives" },
  treats = { "incapacitated" },
}
