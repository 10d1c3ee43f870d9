//! One run: a scenario's lines on the engine itself, with no host and no database.

use std::collections::BTreeMap;

use super::experiment::Experiment;
use super::life::{Life, When};
use super::measure::Readings;
use super::player::{Move, Player};
use super::version::{Version, load};
use crate::chat::console::{Action, GM, Line, Users, refusal, transcript};
use crate::engine::{Engine, Incident, LoadedRules, SavedWorld, Seeds};
use crate::limits;
use crate::message::{Problem, UserId};
use crate::protocol::{Command, Outcome, Query, Reply, Snippet};
use crate::tools::reports;
use crate::world::dice::Dice;
use crate::world::{CharacterId, Date, Millis, WorldKind};

/// Due work that runs before its journal is settled.
const SLICE: usize = 1_000;

#[derive(Default, PartialEq)]
pub struct Run {
    pub seed: u64,
    pub end: When,
    /// By name, which is what stays the same from run to run.
    pub lives: BTreeMap<String, Life>,
    /// For each measure.
    pub readings: Vec<Readings>,
    /// The lines that were refused without expecting it, each with what it was told.
    pub refusals: Vec<(usize, String)>,
    pub problems: Vec<Problem>,
}

pub fn play(
    experiment: &Experiment,
    version: &Version,
    rules: &LoadedRules,
    seed: u64,
) -> Result<Run, String> {
    let mut session = Session::open(experiment, version, rules, seed)?;
    session.play()?;
    Ok(session.close(rules))
}

/// The lines of a run, its players' among them.
pub fn transcribe(
    experiment: &Experiment,
    version: &Version,
    rules: &LoadedRules,
    seed: u64,
) -> Result<Vec<String>, String> {
    let mut session = Session::open(experiment, version, rules, seed)?;
    session.transcript = Some(Vec::new());
    session.play()?;
    Ok(session.transcript.unwrap_or_default())
}

struct Session<'a> {
    experiment: &'a Experiment<'a>,
    version: &'a Version,
    engine: Engine,
    seeds: Seeds,
    users: Users,
    players: Vec<Player<'a>>,
    /// For the seeds of players' turns.
    whims: Dice,
    lives: BTreeMap<CharacterId, Life>,
    /// As far as it has come.
    run: Run,
    transcript: Option<Vec<String>>,
    /// Real time so far, which moves no table's clock.
    waited: Millis,
    /// When the measures are yet to be read during a wait, the next one last.
    readings_due: Vec<Millis>,
    /// Ticks, expiries, timers and turns so far.
    work: usize,
}

impl<'a> Session<'a> {
    fn open(
        experiment: &'a Experiment<'a>,
        version: &'a Version,
        rules: &LoadedRules,
        seed: u64,
    ) -> Result<Self, String> {
        let Experiment { scenario, measures, readings, .. } = experiment;
        let seeds = Seeds { date: scenario.date.unwrap_or_default(), dice: seed, tokens: seed };
        let saved = SavedWorld::of_excerpts(Vec::from_iter(scenario.start(seed)));
        let (engine, mut greeting) = start(rules.clone(), saved, seeds)?;
        let (waits, parts) =
            (scenario.time_waited().0, if measures.is_empty() { 0 } else { *readings });
        let mut session = Session {
            experiment,
            version,
            engine,
            seeds,
            users: Users::new(scenario.admins.clone()),
            players: experiment.players.iter().map(Player::new).collect(),
            whims: Dice::seeded(!seed),
            lives: BTreeMap::new(),
            run: Run { seed, ..Run::default() },
            transcript: None,
            waited: Millis(0),
            readings_due: (1..parts).rev().map(|part| Millis(waits * part / parts)).collect(),
            work: 0,
        };
        session.run.readings.resize_with(measures.len(), Readings::default);
        greeting.absorb(session.open_table());
        session.take_in(&greeting, false);
        Ok(session)
    }

    fn open_table(&mut self) -> Outcome {
        let outcome = self.command(GM.into(), Command::OpenTable);
        self.engine.watched.incidents = true;
        outcome
    }

    fn play(&mut self) -> Result<(), String> {
        for step in &self.experiment.scenario.steps {
            self.run.end.lines += 1;
            if let Ok(Action::Wait(length)) = Line::parse(&step.text).action {
                self.wait(length, step.may_have_problems())?;
            } else {
                let outcome = self.line(&step.text, step.may_have_problems())?;
                if outcome.is_refused() && !step.may_be_refused() {
                    self.run.refusals.push((step.line, outcome.last_words()));
                }
            }
            self.read_measures();
        }
        Ok(())
    }

    /// Of namesakes, the first that anything happened to stands for the name.
    fn close(mut self, rules: &LoadedRules) -> Run {
        let mut lives = Vec::from_iter(self.lives);
        lives.sort_by_key(|(_, life)| (!life.is_player, !life.has_suffered()));
        for (id, mut life) in lives.into_iter().take(limits::CHARACTERS_PER_RUN) {
            if !self.run.lives.contains_key(&life.name) {
                life.close(self.run.end, self.engine.inspect(id), rules.ruleset());
                self.run.lives.insert(life.name.clone(), life);
            }
        }
        self.run
    }

    fn line(&mut self, text: &str, may_have_problems: bool) -> Result<Outcome, String> {
        let outcome = self.execute(text)?;
        self.take_in(&outcome, may_have_problems);
        self.transcribe(|| text.to_owned(), &outcome);
        Ok(outcome)
    }

    fn execute(&mut self, text: &str) -> Result<Outcome, String> {
        let Line { user, action } = Line::parse(text);
        let user = user.unwrap_or_else(|| self.users.current.clone());
        let action = match action {
            Ok(action) => action,
            Err(cause) => return Ok(refusal(&user, cause)),
        };
        Ok(match action {
            Action::Command(Command::Lua(lua)) => {
                self.command(user, Command::Lua(self.placed(lua)))
            }
            Action::Command(command) => {
                let mut outcome = self.command(user, command);
                if outcome.has_more_pages() {
                    outcome.absorb(self.advance(Millis(0))?);
                }
                outcome
            }
            Action::Show(name) => self.query(GM.into(), Query::Character(name)),
            Action::Date(Some(text)) => {
                self.set_date(self.engine.sources().spec.timezone.read(&text)?)?
            }
            Action::Restart(downtime) => self.restart(downtime)?,
            Action::Reload => self.engine.reload(load(self.engine.sources())?).map_err(reports)?,
            Action::Become(user) => {
                self.users.current = user;
                Outcome::default()
            }
            _ => Outcome::default(),
        })
    }

    fn command(&mut self, user: UserId, command: Command) -> Outcome {
        self.engine.command(&self.users.command(user, command))
    }

    fn query(&mut self, user: UserId, query: Query) -> Outcome {
        self.engine.query(&self.users.request(user, query))
    }

    fn placed(&self, snippet: Snippet) -> Snippet {
        Snippet { pack: snippet.pack.or_else(|| Some(self.version.main_pack.clone())), ..snippet }
    }

    /// Players take their turns meanwhile, and the measures are read.
    fn wait(&mut self, length: Millis, may_have_problems: bool) -> Result<(), String> {
        let until = Millis(self.waited.0 + length.0);
        loop {
            for player in 0..self.players.len() {
                if self.players[player].next_turn <= self.waited && self.waited < until {
                    self.take_turn(player)?;
                }
            }
            let turns = self.players.iter().map(|player| player.next_turn);
            let stop = turns.chain(self.readings_due.last().copied()).fold(until, Millis::min);
            let passing = Millis((stop.0 - self.waited.0).max(0));
            let outcome = match self.engine.kind() {
                WorldKind::Shared => self.advance(passing)?,
                WorldKind::Tables => self.set_date(self.date() + passing)?,
            };
            self.waited.0 += passing.0;
            self.take_in(&outcome, may_have_problems);
            self.transcribe(|| format!(":wait {passing}"), &outcome);
            if self.readings_due.pop_if(|due| *due <= self.waited).is_some() {
                self.read_measures();
            }
            if self.waited == until {
                return Ok(());
            }
        }
    }

    fn take_turn(&mut self, player: usize) -> Result<(), String> {
        self.work += 1;
        self.check_work()?;
        let user = self.players[player].casting.user.clone();
        let commands = match self.query(user.clone(), Query::Complete("/".into())).result {
            Ok(Reply::Completions(lines)) => lines,
            _ => Vec::new(),
        };
        let turn = self.players[player].turn(&commands, self.waited, self.whims.below(u64::MAX));
        let answer = self.query(user.clone(), Query::Lua(self.placed(turn)));
        let choice = self.players[player].choice(&answer);
        let mut pause = self.experiment.pace;
        match choice.map_err(|cause| format!("the player of {user} failed: {cause}"))? {
            Some(Move::Line(text)) => {
                self.run.end.lines += 1;
                let outcome = self.line(&text, false)?;
                self.players[player].hear_answer(&outcome);
            }
            Some(Move::Pause(length)) => pause = pause.max(length),
            None => {}
        }
        self.players[player].next_turn = Millis(self.waited.0 + pause.0);
        Ok(())
    }

    fn check_work(&self) -> Result<(), String> {
        let most = limits::WORK_PER_RUN;
        match self.work > most {
            true => Err(format!("more than {most} ticks and turns fall due in one run: wait less")),
            false => Ok(()),
        }
    }

    fn advance(&mut self, length: Millis) -> Result<Outcome, String> {
        let (until, mut all) = (self.engine.now() + length, Outcome::default());
        while self.engine.now() < until || self.engine.next_due().is_some_and(|due| due <= until) {
            self.check_work()?;
            let (outcome, _) = self.engine.advance(until, || {
                self.work += 1;
                !self.work.is_multiple_of(SLICE)
            });
            all.absorb(outcome);
            self.take_incidents();
        }
        Ok(all)
    }

    fn date(&self) -> Date {
        self.engine.date_at(self.engine.now())
    }

    fn set_date(&mut self, date: Date) -> Result<Outcome, String> {
        let mut outcome = self.engine.set_date(date, self.engine.now());
        outcome.absorb(self.advance(Millis(0))?);
        Ok(outcome)
    }

    fn restart(&mut self, downtime: Millis) -> Result<Outcome, String> {
        self.seeds.date = self.date() + downtime;
        let rules = load(self.engine.sources())?;
        let (engine, mut outcome) = start(rules, self.engine.take_world(), self.seeds)?;
        self.engine.vaults = std::mem::replace(&mut self.engine, engine).vaults;
        outcome.absorb(self.advance(Millis(0))?);
        outcome.absorb(self.open_table());
        Ok(outcome)
    }

    /// Sees also what no incident tells of: newcomers, revivals and whatever was undone.
    fn take_in(&mut self, outcome: &Outcome, may_have_problems: bool) {
        self.users.hear(outcome);
        self.players.iter_mut().for_each(|player| player.hear(outcome));
        if !may_have_problems && self.run.problems.is_empty() {
            self.run.problems = outcome.events.problems().to_vec();
        }
        self.take_incidents();
        self.run.end.millis = self.run.end.millis.max(outcome.clock.0);
        for character in self.engine.characters() {
            self.lives.entry(character.id).or_default().note(self.run.end, character);
        }
    }

    fn take_incidents(&mut self) {
        for incident in self.engine.take_incidents() {
            match incident {
                Incident::Health { at, character, damage } => {
                    let life = self.lives.entry(character.id).or_default();
                    life.note(When { millis: at.0, ..self.run.end }, &character);
                    if let Some((source, amount)) = damage {
                        let total = life.damage.entry(source).or_default();
                        *total = total.saturating_add(amount);
                    }
                }
                Incident::Borne { character, effect, length } => {
                    self.lives.entry(character).or_default().bear(effect, length);
                }
            }
        }
    }

    fn read_measures(&mut self) {
        for (position, measure) in self.experiment.measures.iter().enumerate() {
            let outcome = self.query(GM.into(), Query::Lua(self.placed(measure.snippet.clone())));
            self.run.readings[position].note(self.run.end, &outcome);
        }
    }

    fn transcribe(&mut self, line: impl FnOnce() -> String, outcome: &Outcome) {
        let Some(lines) = &mut self.transcript else { return };
        let text = line();
        let user =
            Line::parse(&text).user.or(self.players.first().map(|it| it.casting.user.clone()));
        let said = transcript(outcome, user.as_deref().unwrap_or(GM));
        lines.push(text.replace('\n', "\n| "));
        lines.extend(outcome.is_refused().then(|| "refused".to_owned()));
        let said = anstream::adapter::strip_str(&said).to_string();
        lines.extend(said.lines().map(|line| format!("#   {line}").trim_end().to_owned()));
    }
}

fn start(rules: LoadedRules, saved: SavedWorld, seeds: Seeds) -> Result<(Engine, Outcome), String> {
    Engine::start(rules, saved, seeds, Default::default()).map_err(reports)
}
