//! Carries out console lines on a host of its own.

use super::line::{self, Action, Line};
use super::output;
use super::users::{GM, Users, refusal};
use crate::chat::platforms::platform_of;
use crate::chat::studio::{Medium, StudioDoor};
use crate::host::{Client, Host, HostError, Options, Output, Plan, Ticket};
use crate::message::{Message, UserId};
use crate::protocol::{
    Addresses, Command, Event, Note, Outcome, Query, Reply, Subscription, Topic,
};
use crate::store::{Ledger, Store};
use crate::world::Millis;

/// The console's host runs one world.
const WORLD: usize = 0;

pub struct Console {
    /// None only while restarting.
    running: Option<(Host, Client)>,
    plan: Plan,
    options: Options,
    pub(super) users: Users,
    /// Kept here too, since a restart makes a new engine.
    is_tracing: bool,
    studio: Option<StudioDoor>,
    /// What has happened unasked, and has not been shown.
    pub unasked: Vec<Outcome>,
}

fn remark(text: impl Into<String>) -> Outcome {
    Outcome::from_iter([Event::Note(Note::Remark(text.into()))])
}

impl Console {
    /// Returns the console, and what the world had to say as it started.
    pub async fn start(
        store: Store,
        plan: Plan,
        options: Options,
        admins: Vec<String>,
        studio: Option<StudioDoor>,
    ) -> Result<(Self, Outcome), HostError> {
        let users = Users::new(admins);
        let mut console = Console {
            running: None,
            plan,
            options,
            users,
            is_tracing: false,
            studio,
            unasked: Vec::new(),
        };
        let greeting = console.boot(store).await?;
        Ok((console, greeting))
    }

    async fn boot(&mut self, store: Store) -> Result<Outcome, HostError> {
        let subscription = Subscription {
            hears: Addresses::all(),
            is_present: Addresses::matching(|user| platform_of(user).is_none()),
            topics: vec![Topic::Problems, Topic::Traces],
        };
        let (plans, admins) = (vec![self.plan.clone()], self.users.admins.clone());
        let guest = self.studio.as_ref().map(|studio| &studio.guest);
        let all = [subscription].into_iter().chain(guest.map(|it| it.subscription.clone()));
        let (host, mut clients) =
            Host::start(store, plans, self.options, all.collect(), admins).await?;
        guest.inspect(|guest| guest.admit(&mut clients));
        self.running = clients.pop().map(|client| (host, client));
        let mut greeting = self.next_output().await?.outcome;
        greeting.absorb(self.command(GM.into(), Command::OpenTable).await?);
        if self.is_tracing {
            self.trace(true).await?;
        }
        Ok(greeting)
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Returns the store, after the last commit.
    pub async fn stop(&mut self) -> Result<Store, HostError> {
        let (host, mut client) = self.running.take().ok_or(HostError::Stopped)?;
        let read_on = async {
            while let Ok(output) = client.next().await {
                self.unasked.push(output.outcome);
            }
        };
        tokio::join!(host.stop(), read_on).0
    }

    pub async fn execute(&mut self, text: &str) -> Result<Outcome, HostError> {
        let Line { user, action } = Line::parse(text);
        let user = user.unwrap_or_else(|| self.users.current.clone());
        let ticket = match action {
            Err(cause) => return Ok(refusal(&user, cause)),
            Ok(Action::Nothing | Action::Quit) => return Ok(Outcome::default()),
            Ok(Action::Help) => return Ok(remark(line::HELP)),
            Ok(Action::Studio) => {
                let Some(studio) = &self.studio else {
                    return Ok(refusal(&user, "The studio is off. Start with --studio.".into()));
                };
                let link = (studio.invite)(&Users::gm(), Medium::Terminal);
                return Ok(remark(format!("Sign in to the studio: {link}")));
            }
            Ok(Action::Become(user)) => {
                self.users.current = user;
                return Ok(remark(format!("You are now {}.", self.users.current)));
            }
            Ok(Action::Restart(downtime)) => {
                let ticket = self.client()?.date(WORLD, None).await?;
                if let Ok(Reply::Date(date)) = self.outcome_of(ticket).await?.result {
                    self.options.date = Some(date + downtime);
                }
                let (store, mut outcome) = (self.stop().await?, remark("Restarted."));
                outcome.absorb(self.boot(store).await?);
                return Ok(outcome);
            }
            Ok(Action::Trace(wanted)) => {
                self.trace(wanted.unwrap_or(!self.is_tracing)).await?;
                return Ok(remark(if self.is_tracing {
                    "Tracing is on."
                } else {
                    "Tracing is off."
                }));
            }
            Ok(Action::Command(lua @ Command::Lua(_))) => return self.lua(user, lua).await,
            Ok(Action::Command(command)) => return self.command(user, command).await,
            Ok(Action::Show(name)) => return self.show(name).await,
            Ok(Action::Wait(length)) => self.client()?.wait(WORLD, length).await?,
            Ok(Action::Date(new)) => self.client()?.date(WORLD, new).await?,
            Ok(Action::Reload) => self.client()?.reload(WORLD)?.0,
        };
        self.outcome_of(ticket).await
    }

    /// Whole lines that could complete `text`.
    pub(super) async fn complete(&mut self, text: &str) -> Result<Vec<String>, HostError> {
        let (user, rest) = line::split_user(text);
        let prefix = &text[..text.len() - rest.len()];
        let user = user.unwrap_or_else(|| self.users.current.clone());
        let lines = match rest.strip_prefix(':') {
            Some(typed) => line::DIRECTIVES
                .iter()
                .filter(|name| name.starts_with(typed))
                .map(|name| format!(":{name} "))
                .collect(),
            None => match self.query(user, Query::Complete(rest.to_owned())).await?.result {
                Ok(Reply::Completions(lines)) => lines,
                _ => Vec::new(),
            },
        };
        Ok(lines.into_iter().map(|line| format!("{prefix}{line}")).collect())
    }

    async fn show(&mut self, name: String) -> Result<Outcome, HostError> {
        let mut outcome = self.query(GM.into(), Query::Character(name)).await?;
        if let Some(text) = outcome.character().map(output::character) {
            outcome.events.push(Message::private_reply(&GM.into(), text.into()).into());
        }
        Ok(outcome)
    }

    async fn lua(&mut self, user: UserId, command: Command) -> Result<Outcome, HostError> {
        let mut outcome = self.command(user.clone(), command).await?;
        if !outcome.is_refused() {
            let text = output::values(&outcome);
            outcome.events.push(Message::private_reply(&user, text.into()).into());
        }
        Ok(outcome)
    }

    async fn trace(&mut self, is_on: bool) -> Result<Outcome, HostError> {
        self.is_tracing = is_on;
        let ticket = self.client()?.trace(WORLD, is_on).await?;
        self.outcome_of(ticket).await
    }

    async fn command(&mut self, user: UserId, command: Command) -> Result<Outcome, HostError> {
        let request = self.users.command(user, command);
        let ticket = self.client()?.command(WORLD, request, Ledger::default()).await?;
        let mut outcome = self.outcome_of(ticket).await?;
        // What a command for a crowd brings about belongs to its line.
        if outcome.has_more_pages() {
            let (earlier, ticket) =
                (self.unasked.len(), self.client()?.wait(WORLD, Millis(0)).await?);
            let last = self.outcome_of(ticket).await?;
            self.unasked.drain(earlier..).chain([last]).for_each(|page| outcome.absorb(page));
            outcome.events.drop_excess_notices();
        }
        Ok(outcome)
    }

    pub async fn query(&mut self, user: UserId, query: Query) -> Result<Outcome, HostError> {
        let request = self.users.request(user, query);
        let ticket = self.client()?.query(WORLD, request).await?;
        self.outcome_of(ticket).await
    }

    async fn outcome_of(&mut self, ticket: Ticket) -> Result<Outcome, HostError> {
        loop {
            let output = self.next_output().await?;
            if output.ticket == Some(ticket) {
                return Ok(output.outcome);
            }
            self.unasked.push(output.outcome);
        }
    }

    pub(super) async fn next_output(&mut self) -> Result<Output, HostError> {
        let Ok(mut output) = self.client()?.next().await else {
            // The host knows why it has stopped.
            return Err(self.stop().await.err().unwrap_or(HostError::Stopped));
        };
        let Client { worlds, accounts, .. } = self.client()?;
        let translations = worlds[WORLD].translations.borrow().clone();
        output
            .outcome
            .events
            .replace_messages(|message| translations.word(message, |user| accounts.language(user)));
        self.users.hear(&output.outcome);
        Ok(output)
    }

    fn client(&mut self) -> Result<&mut Client, HostError> {
        self.running.as_mut().map(|(_, client)| client).ok_or(HostError::Stopped)
    }
}
