//! What subscribers hear of.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::refusal::Refusal;
use super::views::{MenuEntry, PlaceEntry};
use crate::limits;
use crate::message::{Message, PlaceKey, Problem, UserId};
use crate::world::HistoryEntry;

#[derive(Clone, Debug)]
pub enum Event {
    Message(Message),
    /// A command has changed its table, whose board now looks like this.
    Board(Message),
    Problem(Problem),
    Note(Note),
    /// A line that a script has printed.
    Printed(String),
    /// A hook that ran, or something that it changed.
    Traced(String),
    /// The world's rules have just loaded, and have these commands.
    Loaded(Arc<[MenuEntry]>),
    /// All of a shared world's places, at its start and whenever they change.
    Places(Vec<PlaceEntry>),
    /// The place that a player may now look into, if any.
    Moved(UserId, Option<PlaceKey>),
    Erased(UserId),
    /// Digests wait for these users, until `Command::ReadDigests`.
    Digests(Vec<UserId>),
    Activity(Activity),
}

/// What a world is busy with.
#[derive(Clone, Debug)]
pub enum Activity {
    /// A user of this name has sent a command.
    Played(UserId, Arc<str>),
    /// Of a character that has a history.
    Died(Box<HistoryEntry>),
    /// Due work has been committed, so long after it fell due.
    Batch { ticks: u64, time: Duration },
}

impl From<Message> for Event {
    fn from(message: Message) -> Event {
        Event::Message(message)
    }
}

/// What the host itself has to say to designers and admins.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Reloaded,
    ReloadFailed,
    /// At a start with rules on disk that do not load.
    RunningLastRules,
    /// How stored records were changed to obey new rules.
    Adjusted(String),
    /// Of rules that load all the same.
    Warning(Problem),
    DatabaseAway,
    TablesIgnoreRealTime,
    /// So many older notices were dropped, because too many went to one audience.
    Omitted(usize),
    /// From a client to its own user.
    Remark(String),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Note::Reloaded => "Rules reloaded.",
            Note::ReloadFailed => "The rules do not load, so the old ones stay.",
            Note::RunningLastRules => {
                "The rules on disk do not load, so the last ones that did are running."
            }
            Note::Warning(problem) => return write!(f, "warning: {problem}"),
            Note::DatabaseAway => return Refusal::unavailable().fmt(f),
            Note::TablesIgnoreRealTime => {
                "Real time does not move a table's clock: its rounds and its GM do."
            }
            Note::Omitted(count) => return write!(f, "{count} earlier notices are not shown."),
            Note::Adjusted(text) | Note::Remark(text) => text,
        })
    }
}

/// Events in their order, kept within the limits on output.
#[derive(Clone, Debug, Default)]
pub struct Events {
    list: Vec<Event>,
    problems: Vec<Problem>,
    printed: usize,
    traced: usize,
}

impl Events {
    pub fn push(&mut self, event: Event) {
        match &event {
            Event::Problem(problem) => {
                if self.problems.len() == limits::PROBLEMS_PER_STEP
                    || self.problems.contains(problem)
                {
                    return;
                }
                self.problems.push(problem.clone());
            }
            Event::Printed(_) if self.printed == limits::LOG_LINES_PER_STEP => return,
            Event::Printed(_) => self.printed += 1,
            Event::Traced(_) => {
                self.traced += 1;
                match self.traced.cmp(&(limits::TRACE_LINES + 1)) {
                    Ordering::Less => {}
                    Ordering::Equal => {
                        let last = Event::Traced("The rest of the trace is left out.".into());
                        return self.list.push(last);
                    }
                    Ordering::Greater => return,
                }
            }
            _ => {}
        }
        self.list.push(event);
    }

    /// Appends one of many. Whoever has appended the last drops the excess notices.
    pub fn absorb(&mut self, later: Events) {
        let room = self.list.len().next_power_of_two();
        self.extend(later);
        if self.list.len() > room {
            self.drop_excess_notices();
        }
    }

    /// Keeps each audience's newest messages of each importance, so that routine ones cannot
    /// crowd out a death.
    pub fn drop_excess_notices(&mut self) {
        if self.list.len() <= limits::NOTICES_PER_AUDIENCE {
            return;
        }
        let (mut seen, mut omitted) = (FxHashMap::<_, usize>::default(), 0);
        let newest_first = self.list.iter().rev().map(|event| match event {
            Event::Message(message) => {
                let listed = if message.crowd.is_some() { &[] } else { &*message.to };
                let place = message.place.as_ref().filter(|_| listed.is_empty());
                let audience = (&message.table, place, listed);
                let count = seen.entry((audience, message.importance)).or_default();
                *count += 1;
                omitted += usize::from(*count > limits::NOTICES_PER_AUDIENCE);
                *count <= limits::NOTICES_PER_AUDIENCE
            }
            Event::Note(Note::Omitted(earlier)) => {
                omitted += earlier;
                false
            }
            _ => true,
        });
        let mut kept: Vec<bool> = newest_first.collect();
        self.list.retain(|_| kept.pop().unwrap_or(true));
        self.list.extend((omitted > 0).then_some(Event::Note(Note::Omitted(omitted))));
    }

    /// Keeps those of which `edit` says so.
    pub fn retain_mut(&mut self, edit: impl FnMut(&mut Event) -> bool) {
        self.list.retain_mut(edit);
    }

    pub fn replace_messages(&mut self, replace: impl Fn(Message) -> Vec<Message>) {
        for event in std::mem::take(&mut self.list) {
            match event {
                Event::Message(it) => self.list.extend(replace(it).into_iter().map(Event::from)),
                other => self.list.push(other),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn is_trace_full(&self) -> bool {
        self.traced > limits::TRACE_LINES
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.list.iter()
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn messages(&self) -> impl DoubleEndedIterator<Item = &Message> {
        self.iter().filter_map(|event| if let Event::Message(it) = event { Some(it) } else { None })
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.iter().filter_map(|event| if let Event::Note(it) = event { Some(it) } else { None })
    }

    pub fn printed(&self) -> impl Iterator<Item = &String> {
        self.iter().filter_map(|event| if let Event::Printed(it) = event { Some(it) } else { None })
    }

    pub fn trace(&self) -> impl Iterator<Item = &String> {
        self.iter().filter_map(|event| if let Event::Traced(it) = event { Some(it) } else { None })
    }

    pub fn erased(&self) -> impl Iterator<Item = &UserId> {
        self.iter().filter_map(|event| if let Event::Erased(it) = event { Some(it) } else { None })
    }

    pub fn has_loaded_rules(&self) -> bool {
        self.iter().any(|event| matches!(event, Event::Loaded(_)))
    }
}

impl Extend<Event> for Events {
    fn extend<I: IntoIterator<Item = Event>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.push(event));
    }
}

impl IntoIterator for Events {
    type Item = Event;
    type IntoIter = std::vec::IntoIter<Event>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}
