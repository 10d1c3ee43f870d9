//! The one way from the mechanics to a pack's functions, and all that passes through it.

use std::sync::Arc;

use super::error::Result;
use super::speech::Statement;
use crate::rules::{CommandDef, EffectDef, Script, ScriptValue};
use crate::world::stats::Contribution;
use crate::world::{Bearer, CharacterId, Data, Duration, Effect, EffectId, Improvised, Key, Value};

/// There is a method for each form of answer that a function can give.
pub trait Scripts<Game>: Sync {
    fn run(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<()>;

    /// Whatever it returns, for another script.
    fn result(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<ScriptValue>>;

    fn condition(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<bool>;

    fn number(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<f64>>;

    fn reason(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<String>>;

    fn parts(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Vec<Contribution>>;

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

    fn alter_application<'a>(
        &self,
        game: &'a Game,
        script: &Script,
        bearer: Bearer,
        application: &Application<'a>,
    ) -> Result<Verdict<'a>>;

    fn migrate(&self, game: &Game, script: &Script, fields: &Data, from: u32) -> Result<Data>;

    /// The `args` that all of a command's functions share.
    fn arguments(&self, game: &Game, command: &CommandDef, bound: &Data) -> Result<ScriptValue>;

    /// A hit's `kind` and `source`, where its dealer gave them.
    fn origin(&self, hit: &Hit) -> (Option<String>, Option<CharacterId>);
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
    Digest(&'a [DigestLine<'a>]),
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
}

impl From<EffectId> for EffectRef {
    fn from(id: EffectId) -> Self {
        EffectRef { id, implied: None }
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
}

impl Application<'_> {
    pub fn duration(&self) -> &Duration {
        self.duration.as_ref().unwrap_or(&self.def.duration)
    }
}

/// What a rule made of an application.
pub enum Verdict<'a> {
    Proceed(Application<'a>),
    Cancel(Option<String>),
}

/// What one kind of effect has done to a character's HP in one tick.
pub struct DigestLine<'a> {
    pub effect: &'a Effect,
    pub hp: i64,
    pub stacks: Vec<EffectId>,
}
