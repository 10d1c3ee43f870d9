-- Words that reach players from notation and from data, where `boonbane locale` cannot tell that they are text.
-- translate: all
return {
  -- In a roll of initiative.
  "init",
  -- In the cells of a sheet of spells, which /help shows.
  "any",
  "self",
  "level",
  "mod",
  "hp",
  "min",
  "max",
  "at",
  "for",
  "round",
  "rounds",
  "ticks",
  "melee",
  "ranged",
  "hit dice",
  -- On a sheet.
  "concentration",
  -- What ability damage adds up.
  "points",
}
