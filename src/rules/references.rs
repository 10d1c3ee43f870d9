//! The names that scripts quote in calls such as `target:apply("numb")`.
//!
//! Loading cannot see into a function, so a wrong one would otherwise wait for its hook to run.

use std::collections::BTreeSet;

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Symbol, TokenType};

use super::kind::{Kind, NameError, Reference};
use super::modules;
use super::ruleset::Ruleset;
use super::sources::pack_of;
use crate::limits;
use crate::message::{Problem, words};

#[derive(Default)]
pub struct References {
    ids: Vec<Reference>,
    ids_or_tags: Vec<Reference>,
    /// Each file that requires a library, with that library's file. The same for data.
    requires: Vec<(String, String)>,
}

impl References {
    pub fn in_rules(rules: &Ruleset) -> Self {
        let scripts = rules.sources.files.iter().filter(|(file, _)| file.ends_with(".lua"));
        let lexed: Vec<_> = scripts.map(|(file, source)| (file, tokens(source))).collect();
        // A pack's own `function set:has()` cannot be told from the API's at a call.
        let own_methods: BTreeSet<(&str, &str)> = lexed
            .iter()
            .flat_map(|(file, tokens)| methods_defined(tokens).map(|name| (pack_of(file), name)))
            .collect();

        let mut references =
            References { ids_or_tags: rules.tags_wanted.clone(), ..Self::default() };
        for (file, tokens) in &lexed {
            let pack = pack_of(file);
            let is_own = |method| {
                let mut seen = rules.packs.rings(pack).iter().flatten();
                seen.any(|seen| own_methods.contains(&(seen.as_str(), method)))
            };
            for (callee, offset, word) in calls_with_a_quote(tokens) {
                let reference = |kind| Reference {
                    kind,
                    word: word.to_owned(),
                    file: file.to_string(),
                    offset,
                    place: String::new(),
                };
                let Some((name, before)) = callee.split_last() else { continue };
                match (before, name_of(name)) {
                    (_, Some("require")) => references.requires.extend(
                        modules::find(&rules.sources, &rules.packs, pack, word)
                            .map(|library| (file.to_string(), library)),
                    ),
                    ([.., game, dot], Some("place"))
                        if name_of(game) == Some("game") && is(dot, Symbol::Dot) =>
                    {
                        references.ids.push(reference(Kind::Place));
                    }
                    ([.., colon], Some(method)) if is(colon, Symbol::Colon) && !is_own(method) => {
                        references.note_call(method, reference);
                    }
                    _ => {}
                }
            }
        }
        references
    }

    fn note_call(&mut self, method: &str, reference: impl Fn(Kind) -> Reference) {
        match method {
            "apply" | "remove" | "has" | "stacks" | "is_immune" => {
                let reference = reference(Kind::Effect);
                // An effect's own `remove` takes a reason.
                let reasons = ["expired", "cured", "removed", "replaced", "death"];
                if method != "remove" || !reasons.contains(&reference.word.as_str()) {
                    self.ids.push(reference);
                }
            }
            "stat" | "base" | "set_base" | "explain" | "pay" | "gain" | "capacity" => {
                self.ids.push(reference(Kind::Stat))
            }
            "give" => self.ids.push(reference(Kind::Item)),
            "cure" => self.ids_or_tags.push(reference(Kind::Effect)),
            _ => {}
        }
    }

    /// The ids that mean nothing.
    pub fn unknown_ids(&self, rules: &Ruleset) -> Vec<Problem> {
        let unknown = self.ids.iter().filter(|reference| reference.can_be_judged(rules));
        let problems = unknown.filter_map(|reference| {
            let Reference { kind, word, file, .. } = reference;
            // A library also knows the names of whichever pack calls it.
            let is_library = file.split('/').nth(1) == Some("lib");
            let mut callers = rules.packs.in_load_order().filter(|_| is_library);
            if callers.any(|caller| rules.names.find(*kind, word, caller).is_some()) {
                return None;
            }
            let error = rules.names.resolve(*kind, word, pack_of(file)).err()?;
            Some(reference.problem(rules, error.to_string()))
        });
        problems.take(limits::PROBLEMS_PER_STEP).collect()
    }

    /// The selectors that are neither an id nor one of `tags`.
    pub fn unknown_selectors(
        &self,
        rules: &Ruleset,
        tags: impl Fn(Kind) -> BTreeSet<String>,
    ) -> Vec<Problem> {
        let tags = Kind::ALL.map(tags);
        let unknown = self.ids_or_tags.iter().filter(|reference| reference.can_be_judged(rules));
        let problems = unknown.filter_map(|reference| {
            let Reference { kind, word, file, .. } = reference;
            let tags = &tags[*kind as usize];
            let error = rules.names.resolve(*kind, word, pack_of(file)).err();
            let cause = match error.filter(|_| !tags.contains(word))? {
                NameError::Unknown(_) => {
                    let ids = rules.names.ids(*kind).map(|id| id.bare());
                    let near = words::nearest(word, tags.iter().map(String::as_str).chain(ids));
                    let hint = words::hint(word, near);
                    format!("no {} has the id or tag {}.{hint}", kind.noun(), words::quote(word))
                }
                other => other.to_string(),
            };
            Some(reference.problem(rules, cause))
        });
        problems.take(limits::PROBLEMS_PER_STEP).collect()
    }

    /// Adds the files that require one of these, however indirectly.
    pub fn add_users_of(&self, files: &mut BTreeSet<String>) {
        let mut pending: Vec<String> = files.iter().cloned().collect();
        while let Some(used) = pending.pop() {
            for (user, _) in self.requires.iter().filter(|(_, library)| *library == used) {
                if files.insert(user.clone()) {
                    pending.push(user.clone());
                }
            }
        }
    }
}

impl Reference {
    /// A whole id may be of a pack that this world does without.
    fn can_be_judged(&self, rules: &Ruleset) -> bool {
        rules.packs.is_complete(pack_of(&self.file))
            && self.word.split_once(':').is_none_or(|(pack, _)| rules.packs.find(pack).is_some())
    }

    pub fn problem(&self, rules: &Ruleset, cause: impl std::fmt::Display) -> Problem {
        let source = &rules.sources.files[&self.file];
        Problem::at_offset(&self.file, source, self.offset, format!("{}{cause}", self.place))
    }
}

/// Each token with its offset.
type Tokens = [(usize, TokenType)];

/// Without spaces and comments. A file that is no Lua has none: loading reports that.
fn tokens(source: &str) -> Vec<(usize, TokenType)> {
    let (LexerResult::Ok(tokens) | LexerResult::Recovered(tokens, _)) =
        Lexer::new(source, LuaVersion::luau()).collect()
    else {
        return Vec::new();
    };
    let meant = tokens.iter().filter(|token| !token.token_type().is_trivia());
    meant.map(|token| (token.start_position().bytes(), token.token_type().clone())).collect()
}

fn name_of((_, token): &(usize, TokenType)) -> Option<&str> {
    if let TokenType::Identifier { identifier } = token { Some(identifier) } else { None }
}

fn is((_, token): &(usize, TokenType), symbol: Symbol) -> bool {
    *token == TokenType::Symbol { symbol }
}

fn methods_defined(tokens: &Tokens) -> impl Iterator<Item = &str> {
    let heads =
        tokens.windows(4).filter(|it| is(&it[0], Symbol::Function) && is(&it[2], Symbol::Colon));
    heads.filter_map(|head| name_of(&head[3]))
}

/// Each call whose first argument is one string: the tokens up to its name, and that string.
fn calls_with_a_quote(tokens: &Tokens) -> impl Iterator<Item = (&Tokens, usize, &str)> {
    (1..tokens.len()).filter_map(|at| {
        let argument = match &tokens[at..] {
            [open, argument, next, ..] if is(open, Symbol::LeftParen) => {
                (is(next, Symbol::Comma) || is(next, Symbol::RightParen)).then_some(argument)?
            }
            rest => rest.first()?,
        };
        let (offset, TokenType::StringLiteral { literal, .. }) = argument else { return None };
        (!literal.contains('\\')).then_some((&tokens[..at], *offset, literal.as_str()))
    })
}
