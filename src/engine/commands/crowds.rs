//! A `paged` command goes through a crowd a page at a time, so that others can act in between. The
//! first page runs in the command's own step. What is left is stored as a timer that is due at once,
//! and so is done even if the host restarts.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::reach;
use crate::engine::state::{Game, Result, misuse};
use crate::limits;
use crate::rules::CommandDef;
use crate::world::{
    CharacterId, Data, DefId, Filter, Key, PlaceId, PlayerId, Timer, TimerId, Value,
};

/// What is left of a command. Its serde form is the timer's payload.
#[derive(Serialize, Deserialize)]
pub struct Rest {
    pub command: DefId,
    pub is_admin: bool,
    pub args: Data,
    pub crowd: Crowd,
}

impl Rest {
    pub fn store(&self, game: &Game, id: TimerId, player: PlayerId) -> Result<()> {
        let payload =
            serde_json::to_value(self).and_then(serde_json::from_value).map_err(misuse)?;
        let timer = Timer::new(id, player.into(), DefId(Timer::REST_OF_COMMAND.into()), game.now());
        game.realm_mut().put(Timer { payload, ..timer });
        Ok(())
    }

    pub fn read(timer: &Timer) -> Result<Rest> {
        serde_json::to_value(&timer.payload).and_then(serde_json::from_value).map_err(misuse)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Crowd {
    /// None for the whole world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<PlaceId>,
    /// The last that has had its turn.
    after: CharacterId,
    /// Whoever comes later than this id was not meant.
    newest: i64,
    pub left: usize,
}

impl Crowd {
    fn within_reach(game: &Game) -> Crowd {
        let place = reach::place(game).filter(|_| !reach::reaches_everywhere(game));
        let (after, newest) = (CharacterId(0), game.step().counters.last_id());
        let crowd = Crowd { place, after, newest, left: 0 };
        let count = |place| game.realm().index().presence.count(place, Filter::LIVING);
        Crowd { left: crowd.places(game).into_iter().map(count).sum(), ..crowd }
    }

    fn places(&self, game: &Game) -> Vec<PlaceId> {
        self.place.map_or_else(|| game.realm().ids(), |place| vec![place])
    }

    /// In the order of their ids, which a command that moves them cannot change.
    pub fn take(&mut self, game: &Game, most: usize) -> Vec<Value> {
        let (places, sees, realm) = (self.places(game), reach::sight(game), game.realm());
        let Crowd { after, newest, .. } = *self;
        let living = |place| realm.index().presence.list(place, Filter::LIVING, Some(after));
        let mut rest = places.into_iter().map(living).kmerge().take_while(|id| id.0 <= newest);
        let page = Vec::from_iter(rest.by_ref().take(most));
        // Some may have died meanwhile, or have come back to life.
        self.left = rest.next().map_or(0, |_| self.left.saturating_sub(most).max(1));
        self.after = page.last().copied().unwrap_or(after);
        page.into_iter().filter(|&id| realm.get(id).is_some_and(&sees)).map(Value::handle).collect()
    }
}

/// The world, which stands for `all` among a command's targets where they are too many to list.
pub fn stand_in(game: &Game) -> Option<Key> {
    // A table holds up no other, and its commands must be undone whole.
    let is_crowd =
        !game.policy.controls_time() && Crowd::within_reach(game).left > limits::TARGETS_AT_ONCE;
    is_crowd.then(|| game.realm().header().id.into())
}

/// The arguments with up to `most` of the crowd in its place, and the rest of it.
pub fn first_page(
    game: &Game,
    command: &CommandDef,
    bound: &Data,
    most: usize,
) -> Option<(Data, Crowd)> {
    let (name, world) = (command.paged_argument()?, Value::handle(game.realm().header().id));
    let Value::List(named) = bound.get(name)? else { return None };
    let mut crowd = named.contains(&world).then(|| Crowd::within_reach(game))?;
    let is_apart = |target: &&Value| match target {
        Value::Handle { key: Key::Character(id) } => !game.is_alive(*id),
        other => **other != world,
    };
    let targets = named.iter().filter(is_apart).cloned().chain(crowd.take(game, most));
    Some((with_targets(bound, name, targets.collect()), crowd))
}

pub fn with_targets(args: &Data, name: &str, targets: Vec<Value>) -> Data {
    let mut args = args.clone();
    args.set(name, Some(Value::List(targets.into())));
    args
}

/// For a command that has to finish at once.
pub fn with_everyone(game: &Game, command: &CommandDef, bound: Data) -> Data {
    first_page(game, command, &bound, usize::MAX).map_or(bound, |(args, _)| args)
}
