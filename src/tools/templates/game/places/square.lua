-- The file's name is the place's id. Add a file, name it among another's exits, and it is there.
---@type Place
return {
  name = "Square",
  icon = "⛲",
  description = "The middle of @TITLE@. A lane runs to the orchard, and a path to the woods.",
  start = true,
  exits = { "orchard", "woods" },
}
