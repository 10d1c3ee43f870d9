//! What is said to a whole place of a shared world: one message and one set of buttons, whoever
//! is there. A few listeners are listed. A crowd is not, and is told only the newest of a flood.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{buttons, places, players};
use crate::engine::state::{Announcement, Content, Draft, Game};
use crate::limits;
use crate::message::{Crowd, Importance, Message, UserId};
use crate::world::{Character, CharacterId, Filter, PlaceId, PlayerId, Realm};

pub fn is_crowded(game: &Game, place: PlaceId) -> bool {
    let played = Filter { played: Some(true), ..Filter::default() };
    game.realm().index().presence.count(place, played) > limits::LISTED_LISTENERS
}

/// Who hears through the characters of a place that pass a filter.
pub fn listeners(
    game: &Game,
    place: PlaceId,
    filter: Filter,
    except: &FxHashSet<CharacterId>,
) -> Vec<PlayerId> {
    let realm = game.realm();
    let played = Filter { played: Some(true), ..filter };
    let kept = Filter { played: Some(false), kept: Some(true), ..filter };
    let present = [played, kept].map(|filter| realm.index().presence.list(place, filter, None));
    let hearer = |character: &Character| {
        let listener = game.policy.listener(&realm, character)?;
        // A keeper who has a character hears the place where that is.
        (character.player.is_some() || realm.get(listener)?.character.is_none()).then_some(listener)
    };
    let present = present.into_iter().flatten().filter(|id| !except.contains(id));
    let mut players: Vec<PlayerId> = present.filter_map(|id| hearer(realm.get(id)?)).collect();
    players.sort_unstable();
    players.dedup();
    players
}

/// What tells everybody in a shared world: each place, and the players who are in none.
pub fn to_everyone(game: &Game, content: &Content) -> Vec<Draft> {
    let has_character =
        |id: &PlayerId| game.read(*id, |own| own.character.is_some()).unwrap_or(false);
    let draft = |to: Vec<PlayerId>, announced| {
        let is_few = to.len() <= limits::LISTED_LISTENERS;
        let importance = if is_few { Importance::Important } else { Importance::Normal };
        let content = Content { announced, ..content.clone() };
        Draft { to, private: true, importance, content }
    };
    let places = game.list(Realm::ids::<PlaceId>).into_iter().map(|place| {
        let to_crowd_except = is_crowded(game, place).then(Vec::new);
        let mut to = match to_crowd_except {
            Some(_) => Vec::new(),
            None => listeners(game, place, Filter::default(), &FxHashSet::default()),
        };
        to.retain(has_character);
        draft(to, Some(Announcement { place, is_public: true, is_pinned: true, to_crowd_except }))
    });
    let nowhere = players::everyone(game).into_iter().filter(|id| !has_character(id));
    places.chain([draft(nowhere.collect(), None)]).collect()
}

/// Posts the announcements among one step's drafts.
pub struct Poster(FxHashMap<PlaceId, Flood>);

/// What one step says to one crowd.
#[derive(Default)]
struct Flood {
    said: usize,
    posted: usize,
    /// Only for a client that cannot tell a crowd by itself.
    listeners: Option<Vec<UserId>>,
}

impl Poster {
    pub fn of(drafts: &[Draft]) -> Self {
        let mut floods = FxHashMap::<PlaceId, Flood>::default();
        for announced in drafts.iter().filter_map(|draft| draft.content.announced.as_ref()) {
            if announced.to_crowd_except.is_some() {
                floods.entry(announced.place).or_default().said += 1;
            }
        }
        Poster(floods)
    }

    /// `message` is the draft without its buttons.
    pub fn post(&mut self, game: &Game, draft: &Draft, announced: &Announcement, message: Message) {
        let place = announced.place;
        let key = game.read(place, places::key_of).ok();
        let buttons = || {
            let heard_by = announced.to_crowd_except.is_none().then(|| draft.to.as_slice().into());
            buttons::store(game, &draft.content.buttons, buttons::Owner::Place(place, heard_by))
        };
        let Some(except) = &announced.to_crowd_except else {
            let has_channel = announced.is_public && game.step().watched.places;
            let place = key.filter(|_| has_channel);
            if has_channel || !message.to.is_empty() {
                let message = Message { place, buttons: buttons(), ..message };
                if has_channel && !message.to.is_empty() {
                    game.emit(message.addressed_to(Vec::new()).into());
                }
                game.emit(message.into());
            }
            return;
        };
        let flood = self.0.entry(place).or_default();
        let skipped = flood.said.saturating_sub(limits::NEWS_FOR_A_CROWD);
        flood.posted += 1;
        if flood.posted <= skipped {
            return;
        }
        // Nothing is stored for bystanders in a crowd.
        let importance = match message.importance {
            Importance::Important => Importance::Normal,
            other => other,
        };
        let message = Message { place: key, importance, ..message };
        if skipped > 0 && flood.posted == skipped + 1 {
            flood.tell(game, place, message.skipping(skipped));
        }
        let except = except.iter().filter_map(|&id| user_of(game, id)).collect();
        let crowd = Some(Crowd { except, skipped: 0, is_pinned: announced.is_pinned }.into());
        flood.tell(game, place, Message { crowd, buttons: buttons(), ..message });
    }
}

impl Flood {
    fn tell(&mut self, game: &Game, place: PlaceId, mut message: Message) {
        if let Some(crowd) = message.crowd.as_ref().filter(|_| !game.step().watched.news) {
            let everyone = self.listeners.get_or_insert_with(|| {
                let players = listeners(game, place, Filter::default(), &FxHashSet::default());
                players.into_iter().flat_map(|id| game.read(id, |own| own.user.clone())).collect()
            });
            message.to = everyone.iter().filter(|user| crowd.includes(user)).cloned().collect();
            if message.to.is_empty() {
                return;
            }
        }
        game.emit(message.into());
    }
}

fn user_of(game: &Game, character: CharacterId) -> Option<UserId> {
    let realm = game.realm();
    let player =
        game.policy.listener(&realm, realm.get(character).filter(|it| it.player.is_some())?);
    Some(realm.get(player?)?.user.clone())
}
