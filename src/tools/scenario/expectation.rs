use super::facts::{fact, unordered};
use crate::message::{Message, Problem};
use crate::protocol::{CharacterView, Outcome};

pub const WORDS: [&str; 7] = ["says", "never", "button", "refused", "problem", "check", "lua"];

pub enum Expectation {
    Says(Heard),
    Never(Heard),
    Button(Heard),
    Refused(String),
    Problem(String),
    State {
        name: String,
        facts: Vec<(String, String)>,
    },
    /// Lua that must be true.
    Holds(String),
}

/// Text, and with `to USER:` before it, who gets it.
pub struct Heard {
    user: Option<String>,
    text: String,
}

pub struct Mismatch {
    pub expected: String,
    pub actual: String,
}

impl Heard {
    fn parse(text: &str) -> Self {
        let addressed = text
            .strip_prefix("to ")
            .and_then(|rest| rest.split_once(':'))
            .filter(|(user, _)| !user.contains(' '));
        let (user, text) =
            addressed.map_or((None, text), |(user, text)| (Some(user.to_owned()), text.trim()));
        Heard { user, text: text.to_owned() }
    }

    fn messages<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = &'a Message> {
        outcome.events.messages().filter(|message| {
            self.user.as_ref().is_none_or(|user| message.to.iter().any(|to| **to == **user))
        })
    }

    fn texts(&self, outcome: &Outcome) -> Vec<String> {
        let notes =
            outcome.events.notes().map(ToString::to_string).chain(outcome.events.trace().cloned());
        let notes = notes.filter(|_| self.user.is_none());
        notes.chain(self.messages(outcome).map(|message| message.text.to_string())).collect()
    }

    fn labels(&self, outcome: &Outcome) -> Vec<String> {
        self.messages(outcome)
            .flat_map(|message| &message.buttons)
            .map(|button| button.caption())
            .collect()
    }
}

impl Expectation {
    pub fn parse(word: &str, rest: &str) -> Result<Self, String> {
        Ok(match word {
            "says" | "never" | "button" | "lua" if rest.is_empty() => {
                return Err(format!("{word} needs text after it"));
            }
            "says" => Expectation::Says(Heard::parse(rest)),
            "never" => Expectation::Never(Heard::parse(rest)),
            "button" => Expectation::Button(Heard::parse(rest)),
            "refused" => Expectation::Refused(rest.to_owned()),
            "problem" => Expectation::Problem(rest.to_owned()),
            "lua" => Expectation::Holds(rest.to_owned()),
            _ => {
                let form = "write check NAME: KEY = VALUE; KEY = VALUE";
                let (name, facts) = rest.split_once(": ").ok_or(form)?;
                let facts = facts.split(';').map(|fact| {
                    fact.split_once('=')
                        .map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned()))
                });
                Expectation::State {
                    name: name.to_owned(),
                    facts: facts.collect::<Option<_>>().ok_or(form)?,
                }
            }
        })
    }

    /// For `State`, the outcome is that of showing the character, and for `Holds` that of its Lua.
    pub fn check(&self, outcome: &Outcome) -> Option<Mismatch> {
        let all_texts = || Heard::parse("").texts(outcome);
        let contains = |wanted: &str, among: Vec<String>| {
            (!among.iter().any(|text| text.contains(wanted)))
                .then(|| Mismatch { expected: wanted.to_owned(), actual: among.join("\n") })
        };
        match self {
            Expectation::Says(heard) => contains(&heard.text, heard.texts(outcome)),
            Expectation::Button(heard) => contains(&heard.text, heard.labels(outcome)),
            Expectation::Problem(text) => {
                contains(text, outcome.events.problems().iter().map(Problem::to_string).collect())
            }
            Expectation::Refused(text) if outcome.is_refused() => contains(text, all_texts()),
            Expectation::Refused(text) => Some(Mismatch {
                expected: format!("(refused) {text}"),
                actual: format!("(accepted) {}", all_texts().join("\n")),
            }),
            Expectation::Never(heard) => {
                let found = heard
                    .texts(outcome)
                    .into_iter()
                    .chain(heard.labels(outcome))
                    .find(|text| text.contains(&heard.text))?;
                Some(Mismatch { expected: format!("(never) {}", heard.text), actual: found })
            }
            Expectation::Holds(source) => {
                let actual = match outcome.values() {
                    [truth, ..] if truth.is_truthy => return None,
                    [truth, left] => format!("{}, with {} on the left", truth.text, left.text),
                    [truth, ..] => truth.text.clone(),
                    [] => outcome.last_words(),
                };
                Some(Mismatch { expected: source.clone(), actual })
            }
            Expectation::State { name, facts } => {
                let Some(view) = outcome.character() else {
                    return Some(Mismatch {
                        expected: format!("(a character called {name})"),
                        actual: all_texts().join("\n"),
                    });
                };
                let wrong = facts
                    .iter()
                    .map(|(key, value)| (key, value, fact(view, key).unwrap_or_else(|hint| hint)))
                    .filter(|(_, value, actual)| unordered(value) != unordered(actual));
                let (expected, actual): (Vec<_>, Vec<_>) = wrong
                    .map(|(key, value, actual)| {
                        (format!("{name}: {key} = {value}"), format!("{name}: {key} = {actual}"))
                    })
                    .unzip();
                (!expected.is_empty())
                    .then(|| Mismatch { expected: expected.join("\n"), actual: actual.join("\n") })
            }
        }
    }

    /// The line that would hold instead, if only a text or a value has changed.
    pub fn mended(&self, outcome: &Outcome) -> Option<String> {
        let addressed = |word: &str, heard: &Heard, among: Vec<String>| {
            let user = heard.user.as_ref().map(|user| format!("to {user}: ")).unwrap_or_default();
            Some(format!("{word} {user}{}", most_like(&heard.text, &among)?))
        };
        match self {
            Expectation::Says(heard) => addressed("says", heard, heard.texts(outcome)),
            Expectation::Button(heard) => addressed("button", heard, heard.labels(outcome)),
            Expectation::Refused(text) if outcome.is_refused() => {
                Some(format!("refused {}", most_like(text, &Heard::parse("").texts(outcome))?))
            }
            Expectation::Problem(text) => {
                let problems: Vec<_> =
                    outcome.events.problems().iter().map(Problem::to_string).collect();
                Some(format!("problem {}", most_like(text, &problems)?))
            }
            Expectation::State { name, facts } => {
                state_line(name, outcome.character()?, facts.iter().map(|(key, _)| &**key))
            }
            Expectation::Refused(_) | Expectation::Never(_) | Expectation::Holds(_) => None,
        }
    }
}

fn most_like<'a>(wanted: &str, texts: &'a [String]) -> Option<&'a str> {
    let lines = texts.iter().flat_map(|text| text.lines()).map(str::trim);
    let scored = lines.rev().map(|line| (strsim::sorensen_dice(wanted, line), line));
    let best = scored.filter(|(_, line)| !line.is_empty()).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, line)| line)
}

/// A `check` that holds for a character. None if a key is unknown.
pub fn state_line<'a>(
    name: &str,
    view: &CharacterView,
    keys: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let facts = keys.into_iter().map(|key| Some(format!("{key} = {}", fact(view, key).ok()?)));
    Some(format!("check {name}: {}", facts.collect::<Option<Vec<_>>>()?.join("; ")))
}
