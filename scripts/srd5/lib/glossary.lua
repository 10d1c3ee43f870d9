-- Words that reach players from notation and from data, where `boonbane locale` cannot tell that they are text.
-- translate: all
return {
  -- Conditions and effects, as immunities and /help name them.
  "blinded",
  "charmed",
  "deafened",
  "disease",
  "exhaustion",
  "frightened",
  "grappled",
  "incapacitated",
  "incendiary cloud",
  "insect plague",
  "invisible",
  "paralyzed",
  "petrified",
  "poisoned",
  "prone",
  "restrained",
  "stunned",
  "unconscious",
  -- Why a roll has advantage, and why concentration ends.
  "called",
  "dropped",
  -- The events that end spells.
  "attacked",
  "casting",
  "targeted",
  -- The topics of an imported block's notes.
  "Challenge",
  "Gear",
  "Languages",
  "Saving Throws",
  "Senses",
  "Skills",
}
