-- Kept for packs that require it: `despite = "all"` says the same.
return {
  ALWAYS = { "dead", "blocked", "fighting" },
}
