return {
  --- For a command's `despite`, when the state of the player's character does not matter.
  ALWAYS = { "dead", "blocked", "fighting" },
}
