//! What clients and the clock ask of a world.

use std::sync::Arc;

use super::stepping::Engine;
use crate::engine::commands::{handling, inspection, paging, queries};
use crate::engine::mechanics::census::{self, Census};
use crate::engine::mechanics::{clock, forgetting};
use crate::engine::state::{Tally, Watched};
use crate::message::{Problem, phrase};
use crate::protocol::{
    Activity, CharacterView, Command, Event, Fetched, Outcome, Query, Refusal, Request,
};
use crate::world::{CharacterId, Date, Moment, Realm, WorldKind};

impl Engine {
    /// Gives the next request what an earlier try of it has asked for.
    pub fn hold(&mut self, fetched: Vec<Fetched>) {
        for one in &fetched {
            if let Fetched::Vault(user, vault) = one {
                self.vaults.hold(user.clone(), vault.clone());
            }
        }
        self.fetched = fetched;
    }

    pub fn command(&mut self, request: &Request<Command>) -> Outcome {
        let table: Arc<str> = self.rules.realm_for(&request.table).into();
        let mut outcome = Outcome::default();
        self.expire_sanctions();
        if matches!(request.body, Command::OpenTable) {
            if let Some(refusal) = self.refuse_the_banned(request) {
                return refusal;
            }
            outcome = self.open_realm(&table);
        }
        // A client asks for digests by itself, which is no sign of where its user is.
        let asker = (!matches!(request.body, Command::ReadDigests)).then_some(&request.sender.user);
        asker.into_iter().for_each(|asker| self.listen_at(asker));
        if let Some(asker) = asker.filter(|_| self.watched.activity) {
            let played = Activity::Played(asker.clone(), request.sender.name.clone());
            outcome.events.push(Event::Activity(played));
        }
        let (request, mut amendments) = (&*self.as_owner(request), Vec::new());
        outcome.absorb(self.at_table(&table, request, |engine| {
            let mut outcome = Outcome::default();
            // A table has no due work, so its timers at a time of day wait for a command.
            if engine.kind() == WorldKind::Tables {
                outcome = engine.follow_date(&table);
            }
            let (held, mut kept) = (engine.vaults.of(&request.sender.user), None);
            let fetched = std::mem::take(&mut engine.fetched);
            outcome.absorb(engine.step(&table, |game| {
                game.step().held_vault = held;
                game.step().fetched = fetched;
                game.step().asker = asker.cloned();
                handling::handle(game, request)?;
                kept = game.step().vault.pop();
                amendments = std::mem::take(&mut game.step().amendments);
                Ok(())
            }));
            kept.into_iter().for_each(|vault| engine.vaults.replace(&request.sender.user, vault));
            outcome
        }));
        for (user, amendment) in amendments {
            outcome.events.extend(self.amend(&user, amendment));
        }
        for user in outcome.events.erased().cloned().collect::<Vec<_>>() {
            outcome.absorb(self.erase(&user));
        }
        outcome
    }

    pub fn query(&mut self, request: &Request<Query>) -> Outcome {
        let table: Arc<str> = self.rules.realm_for(&request.table).into();
        if let Some(reply) = self.survey(&table, &request.body) {
            return Outcome { result: Ok(reply), clock: self.now(), ..Outcome::default() };
        }
        let (asker, request) = (request.sender.user.clone(), &*self.as_owner(request));
        self.at_table(&table, request, |engine| {
            let scratch = engine.counters.detached();
            let counters = std::mem::replace(&mut engine.counters, scratch);
            let watched = engine.watched;
            engine.watched = Watched { traces: false, database: false, ..watched };
            let held = engine.vaults.of(&request.sender.user);
            let played = engine.play(&engine.rules.clone(), &table, |game| {
                game.step().held_vault = held;
                game.step().asker = Some(asker);
                queries::answer(game, request)
            });
            (engine.counters, engine.watched) = (counters, watched);
            engine.on_realm(&table, |live| live.realm.abandon_step());
            engine.after_step(played)
        })
    }

    /// Deletes a user's player and characters from every realm that is in memory.
    pub fn erase(&mut self, user: &str) -> Outcome {
        let mut outcome = Outcome::default();
        for table in self.tables() {
            if let Some(player) = self.realms[&table].realm.index().player(user) {
                // A table that cannot catch up must forget all the same.
                outcome.absorb(self.catch_up(&table).unwrap_or_default());
                outcome.absorb(self.step(&table, |game| forgetting::erase(game, player)));
            }
        }
        outcome
    }

    /// Moves a shared world's clock towards `until`, running what falls due for as long as
    /// `keep_going` allows. A page of a command comes first, and is a step of its own.
    pub fn advance(&mut self, until: Moment, keep_going: impl FnMut() -> bool) -> (Outcome, Tally) {
        let mut tally = Tally::default();
        let outcome = self.step(&Realm::SHARED.into(), |game| {
            match paging::due(game) {
                Some(rest) => paging::go_on(game, &rest)?,
                None => clock::run_due(game, until, keep_going)?,
            }
            tally = game.step().tally;
            Ok(())
        });
        (outcome, tally)
    }

    /// The date when a shared world's clock reads `moment`. At tables, that is always zero.
    pub fn date_at(&self, moment: Moment) -> Date {
        self.epoch + (moment - Moment(0))
    }

    pub(super) fn date(&self) -> Date {
        self.date_at(self.now())
    }

    /// For when the date has moved and the world's clock has not.
    pub fn set_date(&mut self, date: Date, at: Moment) -> Outcome {
        self.epoch = date + (Moment(0) - at);
        self.follow_date(&Realm::SHARED.into())
    }

    fn follow_date(&mut self, table: &Arc<str>) -> Outcome {
        match self.rules.ruleset().features.has_daily_timers {
            true => self.step(table, clock::follow_date),
            false => Outcome::default(),
        }
    }

    /// How many have each effect through an aura, and on how many it is suppressed.
    pub fn census(&mut self) -> Census {
        let (mut census, rules) = (Census::new(), self.rules.clone());
        for table in self.tables() {
            self.play(&rules, &table, |game| census::take(game, &mut census));
        }
        census
    }

    /// A character's whole state, whichever realm it is in.
    pub fn inspect(&mut self, id: CharacterId) -> Option<CharacterView> {
        let table = self.realms.iter().find(|(_, live)| live.realm.get(id).is_some())?.0.clone();
        let mut view = None;
        self.play(&self.rules.clone(), &table, |game| {
            view = Some(inspection::character(game, id)?);
            Ok(())
        });
        self.on_realm(&table, |live| live.realm.abandon_step());
        view
    }

    /// Serves a request, if its realm is there and under the present rules.
    fn at_table<Body>(
        &mut self,
        table: &Arc<str>,
        request: &Request<Body>,
        serve: impl FnOnce(&mut Engine) -> Outcome,
    ) -> Outcome {
        if !self.realms.contains_key(table) {
            let text = phrase!("No table is open in this chat.");
            return Outcome::refusing(request, Refusal::NoTable, text);
        }
        let mut outcome = self.catch_up(table).unwrap_or_else(|found| left_behind(request, found));
        if !outcome.is_refused() {
            outcome.absorb(serve(self));
        }
        outcome
    }
}

fn left_behind<Body>(request: &Request<Body>, problems: Vec<Problem>) -> Outcome {
    let text = phrase!(
        "The rules have changed, and a fault in them keeps this table from following. \
         It is safe as it was, and the admins have been told."
    );
    let mut outcome = Outcome::refusing(request, Refusal::Fault, text);
    outcome.events.extend(problems.into_iter().map(Event::Problem));
    outcome
}
