//! The one way from the mechanics to a pack's functions, and all that passes through it.

use std::sync::Arc;

use super::digests::DigestLine;
use super::ending::Ending;
use super::error::Result;
use super::speech::Statement;
use crate::message::Phrase;
use crate::protocol::Evaluated;
use crate::rules::{CommandDef, EffectDef, Script, ScriptValue};
use crate::world::stats::Contribution;
use crate::world::{Bearer, CharacterId, Data, Duration, Effect, EffectId, Improvised, Key, Value};

/// There is a method for each form of answer that a function can give.
pub trait Scripts<Game>: Sync {
    /// Runs a whole step, during which scripts can call back into the game.
    fn enter(&self, game: &Game, step: &mut dyn FnMut());

    fn run(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<()>;

    /// Whatever it returns, for another script.
    fn result(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<ScriptValue>>;

    fn condition(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<bool>;

    fn number(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<f64>>;

    fn reason(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<Phrase>>;

    fn parts(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Vec<Contribution>>;

    fn character(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<CharacterId>>;

    fn characters(
        &self,
        game: &Game,
        script: &Script,
        args: &[Arg],
    ) -> Result<Option<Vec<CharacterId>>>;

    /// Each with its label.
    fn choices(&self, game: &Game, script: &Script) -> Result<Vec<(Statement, Value)>>;

    /// The hit is the last argument, and comes back as the hook left it.
    fn alter_hit(&self, game: &Game, script: &Script, args: &[Arg], hit: &Hit) -> Result<Hit>;

    /// The application follows `args`.
    fn alter_application<'a>(
        &self,
        game: &'a Game,
        script: &Script,
        args: &[Arg],
        bearer: Bearer,
        application: &Application<'a>,
    ) -> Result<Verdict<'a>>;

    fn migrate(&self, game: &Game, script: &Script, fields: &Data, from: u32) -> Result<Data>;

    /// The `args` that all of a command's functions share.
    fn arguments(&self, game: &Game, command: &CommandDef, bound: &Data) -> Result<ScriptValue>;

    /// A table with the same entries, for a hook whose changes may have to be undone.
    fn copy(&self, game: &Game, table: &ScriptValue) -> Result<ScriptValue>;

    fn compile(&self, game: &Game, pack_position: usize, source: &str) -> Result<Script>;

    /// All that such a script returns.
    fn evaluate(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Vec<Evaluated>>;

    fn text(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Statement>;

    /// What the details of a hit or a death say of where it has come from.
    fn origin(&self, details: Option<&ScriptValue>) -> Origin;
}

#[derive(Default)]
pub struct Origin {
    pub kind: Option<String>,
    pub cause: Option<String>,
    pub source: Option<CharacterId>,
}

#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Record(Key),
    /// As the first argument, it says that the hook is this effect's own.
    Effect(EffectRef),
    Context,
    Word(&'a str),
    Stored(Option<&'a Value>),
    /// Passed on from one script to another.
    Given(Option<&'a ScriptValue>),
    /// A copy of a table that a script gave, or an empty one.
    Details(Option<&'a ScriptValue>),
    HpChange {
        from: i64,
        to: i64,
        hit: Option<&'a Hit>,
    },
    Number(f64),
    StatChange {
        from: f64,
        to: f64,
    },
    Hit(&'a Hit),
    Ending(&'a Ending<'a>),
    /// An instance as it was before it was applied again, with the time that it had left.
    Earlier(&'a Effect, &'a Duration),
    Digest(&'a [DigestLine]),
    Part(&'a Contribution),
    Objection {
        reason: &'a str,
        effect: Option<EffectRef>,
    },
}

impl<Id: Into<Key>> From<Id> for Arg<'_> {
    fn from(id: Id) -> Self {
        Arg::Record(id.into())
    }
}

impl Arg<'_> {
    pub fn key(&self) -> Option<Key> {
        match self {
            Arg::Record(key) => Some(*key),
            Arg::Effect(effect) => Some(effect.id.into()),
            _ => None,
        }
    }
}

/// An instance, or with `implied` an effect that the instance brings along.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EffectRef {
    pub id: EffectId,
    /// The position of its definition among the effects.
    pub implied: Option<u16>,
    /// Who has it through the instance's aura, rather than as its bearer.
    pub reached: Option<CharacterId>,
}

impl From<EffectId> for EffectRef {
    fn from(id: EffectId) -> Self {
        EffectRef { id, implied: None, reached: None }
    }
}

/// Damage or healing on its way.
pub struct Hit {
    pub amount: i64,
    pub details: Option<ScriptValue>,
    /// The effect whose hook dealt it.
    pub effect: Option<EffectRef>,
}

/// An effect on its way.
#[derive(Clone)]
pub struct Application<'a> {
    pub def: &'a EffectDef,
    /// None for the definition's own.
    pub duration: Option<Duration>,
    pub source: Option<CharacterId>,
    pub fields: Data,
    pub improvised: Option<Arc<Improvised>>,
    pub parent: Option<EffectId>,
    pub secret: Option<bool>,
}

impl Application<'_> {
    pub fn duration(&self) -> &Duration {
        self.duration.as_ref().unwrap_or(&self.def.duration)
    }
}

/// What a hook made of an application.
pub enum Verdict<'a> {
    Proceed(Application<'a>),
    Cancel(Option<String>),
}
