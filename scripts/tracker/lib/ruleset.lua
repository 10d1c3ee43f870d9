-- The one seam between the tracker's machinery and a game's rules. A ruleset answers the event
-- `tracker:ruleset` with its own `Ruleset`, and the tracker never names one.
local ruleset = {}

--- Every key is optional. What a game lacks is refused when somebody asks for it.
---@class Ruleset
---@field figures? string[] The stats that /sheet opens with.
---@field fit? fun(character: Character, totals: table<string, number>) Sets bases so that the sheet shows these totals.
---@field read_save? fun(ctx: Context, word: string?): string The key of the save that a word means. It refuses any other, and nil.
---@field name_save? fun(key: string): Template
---@field save? fun(character: Character, save: CalledSave, threat: Threat, lines: Lines): boolean
---@field evades? fun(character: Character, save: CalledSave): boolean Whether evasion counts for this save.
---@field improved_evasion? integer The `evasion` at which a failed save halves the damage too. By default 2.
---@field shrugs_off? fun(character: Character, threat: Threat, lines: Lines): boolean Spell resistance.
---@field spell_level? fun(caster: Character?): number? That of a spell whose command gives none.
---@field dispel? fun(attempt: Dispelling, lines: Lines): EffectInstance[] Which of the spells end.
---@field vulnerability? number What it multiplies damage by. By default 2.
---@field harm_score? fun(character: Character, part: DamagePart, amount: integer, lines: Lines) Ability damage, or with a minus sign its healing.
---@field attacks? AttackRules
---@field casting? CastingRules
---@field blocks? BlockReader Reads the stat blocks of bestiaries.
---@field take_pairs? fun(effect: Definition?, given: Values) Checks and takes out the pairs that it adds to /apply, or without an effect to /effect.
---@field surprise? "round"|"turn" Whether the aware gain a round, which is the default, or the surprised lose a turn.

---@return Ruleset
function ruleset.current()
  local answer = { rules = {} }
  game.emit("tracker:ruleset", answer)
  return answer.rules
end

--- The file in `rules/` by which a pack becomes the table's ruleset.
---@param rules Ruleset
---@return Rule
function ruleset.provide(rules)
  return {
    events = {
      ["tracker:ruleset"] = function(answer)
        answer.rules = rules
      end,
    },
  }
end

return ruleset
