//! The console: several users on one terminal, with control over time, dice and restarts.

mod editor;
mod line;
mod output;
mod repl;

use rustc_hash::FxHashMap;

pub use line::Line;
pub use output::{LogWriter, transcript};
pub use repl::{Mode, run};

use crate::host::{Event, Host, HostError, Job, Options, Plan, STARTED, Ticket};
use crate::message::{Input, Outcome, Request, Sender, UserId};
use crate::store::{Ledger, Store};
use line::Action;

/// The console's own user, who is an admin and its table's GM.
const GM: &str = "gm";
const TABLE: &str = "console";
/// The console's host runs one world.
const WORLD: usize = 0;

pub struct Console {
    /// None only while restarting.
    host: Option<Host>,
    plan: Plan,
    options: Options,
    admins: Vec<String>,
    user: UserId,
    /// The tokens of the last buttons that each user was shown, which they can press by number.
    numbered: FxHashMap<UserId, Vec<String>>,
    /// What happened unasked while a line was being answered.
    unasked: Vec<Outcome>,
}

impl Console {
    /// Returns the console, and what the world had to say as it started.
    pub async fn start(
        store: Store,
        plan: Plan,
        options: Options,
        admins: Vec<String>,
    ) -> Result<(Self, Outcome), HostError> {
        let mut console = Console {
            host: None,
            plan,
            options,
            admins,
            user: GM.into(),
            numbered: Default::default(),
            unasked: Vec::new(),
        };
        let greeting = console.boot(store).await?;
        Ok((console, greeting))
    }

    async fn boot(&mut self, store: Store) -> Result<Outcome, HostError> {
        self.host = Some(Host::start(store, vec![self.plan.clone()], self.options).await?);
        let mut greeting = self.outcome_of(STARTED).await?;
        greeting.absorb(self.request(GM.into(), Input::OpenTable).await?);
        Ok(greeting)
    }

    /// Returns the store, after the last commit.
    pub async fn stop(&mut self) -> Result<Store, HostError> {
        let (store, unread) = self.host.take().ok_or(HostError::Stopped)?.stop().await?;
        self.unasked.extend(unread.into_iter().map(|event| event.outcome));
        Ok(store)
    }

    pub async fn execute(&mut self, text: &str) -> Result<Outcome, HostError> {
        let Line { user, action } = Line::parse(text);
        let user = user.unwrap_or_else(|| self.user.clone());
        let note = |note: String| Ok(Outcome { notes: vec![note], ..Outcome::default() });
        let ticket = match action {
            Err(cause) => return Ok(Outcome::refusal(&user, cause)),
            Ok(Action::Nothing | Action::Quit) => return Ok(Outcome::default()),
            Ok(Action::Help) => return note(line::HELP.into()),
            Ok(Action::Become(user)) => {
                self.user = user;
                return note(format!("You are now {}.", self.user));
            }
            Ok(Action::Restart) => {
                let store = self.stop().await?;
                let mut outcome = self.boot(store).await?;
                outcome.notes.insert(0, "Restarted.".into());
                return Ok(outcome);
            }
            Ok(Action::Input(input @ (Input::Show(_) | Input::ForceRolls(_)))) => {
                return self.request(GM.into(), input).await;
            }
            Ok(Action::Input(input)) => {
                return self.request(user.clone(), self.by_number(&user, input)).await;
            }
            Ok(Action::Wait(length)) => self.host()?.submit(WORLD, Job::Wait(length)).await?,
            Ok(Action::Reload) => self.host()?.reload(WORLD).await,
        };
        self.outcome_of(ticket).await
    }

    /// Whole lines that could complete `text`.
    async fn complete(&mut self, text: &str) -> Result<Vec<String>, HostError> {
        let (user, rest) = line::split_user(text);
        let prefix = &text[..text.len() - rest.len()];
        let user = user.unwrap_or_else(|| self.user.clone());
        let lines = match rest.strip_prefix(':') {
            Some(typed) => line::DIRECTIVES
                .iter()
                .filter(|name| name.starts_with(typed))
                .map(|name| format!(":{name} "))
                .collect(),
            None => self.request(user, Input::Complete(rest.to_owned())).await?.completions,
        };
        Ok(lines.into_iter().map(|line: String| format!("{prefix}{line}")).collect())
    }

    /// A bare number presses that button of the last ones shown.
    fn by_number(&self, user: &UserId, input: Input) -> Input {
        let Input::Line(text) = &input else { return input };
        let token = text
            .parse::<usize>()
            .ok()
            .and_then(|number| self.numbered.get(user)?.get(number.checked_sub(1)?));
        token.map_or(input, |token| Input::Press(token.clone()))
    }

    async fn request(&mut self, user: UserId, input: Input) -> Result<Outcome, HostError> {
        if matches!(input, Input::Line(_) | Input::Press(_) | Input::PressLabel(_)) {
            // Otherwise a number typed in answer to a question would press an older button.
            self.numbered.remove(&user);
        }
        let is_admin = *user == *GM
            || self.admins.iter().any(|admin| admin.strip_prefix("console:") == Some(&user));
        let sender = Sender { name: user.clone(), user, is_admin };
        let ticket = self
            .host()?
            .submit(
                WORLD,
                Job::Request(Request { sender, table: TABLE.into(), input }, Ledger::default()),
            )
            .await?;
        self.outcome_of(ticket).await
    }

    async fn outcome_of(&mut self, ticket: Ticket) -> Result<Outcome, HostError> {
        loop {
            let event = self.next_event().await?;
            if event.ticket == Some(ticket) {
                return Ok(event.outcome);
            }
            self.unasked.push(event.outcome);
        }
    }

    async fn next_event(&mut self) -> Result<Event, HostError> {
        let event = self.host()?.next_event().await?;
        for message in event.outcome.messages.iter().filter(|message| !message.buttons.is_empty()) {
            for user in &message.to {
                self.numbered.insert(
                    user.clone(),
                    message.buttons.iter().map(|button| button.token.clone()).collect(),
                );
            }
        }
        Ok(event)
    }

    fn host(&mut self) -> Result<&mut Host, HostError> {
        self.host.as_mut().ok_or(HostError::Stopped)
    }
}
