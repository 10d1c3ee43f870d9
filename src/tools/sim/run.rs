//! One run: a scenario's lines on the engine itself, with no host and no database.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::chat::console::{Action, GM, Line, Users, refusal};
use crate::engine::{Engine, Incident, LoadedRules, SavedWorld, Seeds};
use crate::limits;
use crate::message::{Problem, UserId};
use crate::protocol::{Command, Outcome, Query};
use crate::rules::Sources;
use crate::tools::reports;
use crate::tools::scenario::Scenario;
use crate::world::{Character, CharacterId, Millis, Realm, Record, WorldKind};

/// How finely a run's HP is kept, and drawn.
pub const SAMPLES: i64 = 240;
/// Due work that runs before its journal is settled.
const SLICE: usize = 1_000;

/// A point in a run, on both of the scales that it can be drawn on.
#[derive(Clone, Copy, Default)]
pub struct When {
    pub millis: i64,
    /// How many console lines have begun.
    pub lines: i64,
}

/// What became of one character.
#[derive(Default)]
pub struct Life {
    pub is_player: bool,
    /// Each change, oldest first. The dead have at most 0.
    pub hp: Vec<(When, i64)>,
    pub has_fallen: bool,
    /// The first, if it came back.
    pub death: Option<When>,
    pub damage: BTreeMap<String, i64>,
    name: String,
}

#[derive(Default)]
pub struct Run {
    pub seed: u64,
    pub end: When,
    /// By name, which is what stays the same from run to run.
    pub lives: BTreeMap<String, Life>,
    /// The lines that were refused without expecting it, each with what it was told.
    pub refusals: Vec<(usize, String)>,
    pub problems: Vec<Problem>,
}

pub fn play(scenario: &Scenario, sources: &Arc<Sources>, seed: u64) -> Result<Run, String> {
    let seeds = Seeds { dice: seed, tokens: seed };
    let (engine, greeting) = start(sources, SavedWorld::default(), seeds)?;
    let mut session = Session {
        engine,
        seeds,
        users: Users::new(scenario.admins.clone()),
        lives: BTreeMap::new(),
        now: When::default(),
        work: 0,
    };
    let mut run = Run { seed, problems: greeting.events.problems().to_vec(), ..Run::default() };
    run.problems.extend(session.open().events.problems().to_vec());
    for step in &scenario.steps {
        session.now.lines += 1;
        let outcome = session.execute(&step.text)?;
        session.users.note_buttons(&outcome);
        session.take_stock();
        if outcome.is_refused() && !step.may_be_refused() {
            let reason = outcome.events.messages().last().map(|message| message.text.to_string());
            run.refusals.push((step.line, reason.unwrap_or_default()));
        }
        if !step.may_have_problems() && run.problems.is_empty() {
            run.problems = outcome.events.problems().to_vec();
        }
    }
    Ok(Run { end: session.now, lives: by_name(session.lives, session.now), ..run })
}

fn start(
    sources: &Arc<Sources>,
    saved: SavedWorld,
    seeds: Seeds,
) -> Result<(Engine, Outcome), String> {
    LoadedRules::build(sources.clone())
        .and_then(|game| Engine::start(game, saved, seeds, Default::default()))
        .map_err(reports)
}

struct Session {
    engine: Engine,
    seeds: Seeds,
    users: Users,
    lives: BTreeMap<CharacterId, Life>,
    now: When,
    /// Ticks, expiries and timers so far.
    work: usize,
}

impl Session {
    fn open(&mut self) -> Outcome {
        let outcome = self.command(GM.into(), Command::OpenTable);
        self.engine.watched.incidents = true;
        self.take_stock();
        outcome
    }

    fn execute(&mut self, text: &str) -> Result<Outcome, String> {
        let Line { user, action } = Line::parse(text);
        let user = user.unwrap_or_else(|| self.users.current.clone());
        match action {
            Err(cause) => return Ok(refusal(&user, cause)),
            Ok(Action::Command(command)) => return Ok(self.command(user, command)),
            Ok(Action::Wait(length)) if self.engine.kind() == WorldKind::Shared => {
                return self.wait(length);
            }
            Ok(Action::Show(name)) => {
                return Ok(self
                    .engine
                    .query(&self.users.request(GM.into(), Query::Character(name))));
            }
            Ok(Action::Restart) => return self.restart(),
            Ok(Action::Reload) => {
                let game = LoadedRules::build(self.engine.sources().clone());
                return game.and_then(|game| self.engine.reload(game)).map_err(reports);
            }
            Ok(Action::Become(user)) => self.users.current = user,
            Ok(Action::Wait(_) | Action::Trace(_) | Action::Nothing) => {}
            Ok(Action::Help | Action::Quit) => {}
        }
        Ok(Outcome::default())
    }

    fn command(&mut self, user: UserId, command: Command) -> Outcome {
        self.engine.command(&self.users.command(user, command))
    }

    fn wait(&mut self, length: Millis) -> Result<Outcome, String> {
        let (until, mut all) = (self.engine.now() + length, Outcome::default());
        while self.engine.now() < until || self.engine.next_due().is_some_and(|due| due <= until) {
            if self.work > limits::WORK_PER_RUN {
                let most = limits::WORK_PER_RUN;
                return Err(format!("more than {most} ticks fall due in one run: wait less"));
            }
            let (outcome, _) = self.engine.advance(until, || {
                self.work += 1;
                !self.work.is_multiple_of(SLICE)
            });
            all.absorb(outcome);
            self.take_incidents();
        }
        Ok(all)
    }

    /// A console has one realm, so all the records are that realm's.
    fn restart(&mut self) -> Result<Outcome, String> {
        let mut realms = Vec::<Realm>::new();
        for record in self.engine.records() {
            match (record, realms.last_mut()) {
                (Record::Realm(mut header), _) => {
                    header.dice.forced = Arc::default();
                    realms.push(Realm::stored(header));
                }
                (record, Some(realm)) => realm.load(record),
                (_, None) => {}
            }
        }
        let saved = SavedWorld { realms, last_id: self.engine.take_changes().last_id };
        let (engine, mut outcome) = start(self.engine.sources(), saved, self.seeds)?;
        self.engine = engine;
        outcome.absorb(self.open());
        Ok(outcome)
    }

    fn take_incidents(&mut self) {
        for Incident { at, character, damage } in self.engine.take_incidents() {
            let life = self.lives.entry(character.id).or_default();
            life.note(When { millis: at.0, ..self.now }, &character);
            if let Some((source, amount)) = damage {
                let total = life.damage.entry(source).or_default();
                *total = total.saturating_add(amount);
            }
        }
    }

    /// Sees what no incident tells of: newcomers, revivals and whatever was undone.
    fn take_stock(&mut self) {
        self.take_incidents();
        for record in self.engine.records() {
            match record {
                Record::Realm(header) => self.now.millis = self.now.millis.max(header.now.0),
                Record::Character(it) => self.lives.entry(it.id).or_default().note(self.now, &it),
                _ => {}
            }
        }
    }
}

impl Life {
    fn note(&mut self, when: When, character: &Character) {
        if self.name.is_empty() {
            self.name = character.name.to_string();
        }
        self.is_player |= character.player.is_some();
        if !character.alive {
            self.death.get_or_insert(when);
        }
        self.has_fallen |= character.hp <= 0;
        let hp = if character.alive { character.hp } else { character.hp.min(0) };
        if self.hp.last().is_none_or(|&(_, last)| last != hp) {
            self.hp.push((when, hp));
        }
    }

    pub fn has_suffered(&self) -> bool {
        !self.damage.is_empty() || self.death.is_some() || self.has_fallen
    }

    /// Keeps only the last change before each sample, since a long run has very many.
    fn thin(&mut self, end: When) {
        if self.hp.len() as i64 > SAMPLES {
            let interval = (end.millis / SAMPLES).max(1);
            self.hp.reverse();
            self.hp.dedup_by_key(|(when, _)| {
                (Millis(when.millis).periods(Millis(interval)), when.lines)
            });
            self.hp.reverse();
            self.hp.shrink_to_fit();
        }
    }
}

/// Of namesakes, the first that anything happened to stands for the name.
fn by_name(lives: BTreeMap<CharacterId, Life>, end: When) -> BTreeMap<String, Life> {
    let mut lives: Vec<Life> = lives.into_values().collect();
    lives.sort_by_key(|life| (!life.is_player, !life.has_suffered()));
    let mut named = BTreeMap::new();
    for mut life in lives.into_iter().take(limits::CHARACTERS_PER_RUN) {
        life.thin(end);
        named.entry(std::mem::take(&mut life.name)).or_insert(life);
    }
    named
}
