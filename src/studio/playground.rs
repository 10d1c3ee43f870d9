//! A console on a host of its own, which begins with a copy and is thrown away.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;
use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use tokio::time::timeout;

use super::draft::Draft;
use super::said::Said;
use super::stage::Stage;
use super::tasks;
use crate::chat::console::{Console, GM, Witness, split_user, table_in};
use crate::host::{ClockKind, HostError, Options, Plan};
use crate::limits;
use crate::message::{Problem, UserId};
use crate::protocol::{Listed, Outcome, Query, Reply, Search};
use crate::rules::{WorldSpec, read_text};
use crate::store::{Database, Store, excerpts};
use crate::tools::scenario::Recorder;
use crate::world::{CharacterId, Date, Excerpt, Moment};

const SEED: u64 = 1;
const CLOSED: &str = "The playground has closed. Start another.";

/// A line's outcome, and the characters as they are afterwards.
type Played = Result<(Outcome, Vec<Listed>), String>;

/// What a playground begins with.
pub struct Opening {
    pub spec: WorldSpec,
    pub date: Date,
    pub copy: Option<Excerpt>,
    /// Its player is the first user.
    pub character: Option<CharacterId>,
    pub draft: Draft,
}

pub struct Playground {
    pub scene: Scene,
    lines: mpsc::Sender<(String, oneshot::Sender<Played>)>,
    stage: Arc<Stage>,
    /// The one that is on the stage.
    draft: Draft,
    recorder: Recorder,
    /// The local date and the JSON of the copy.
    start: (String, Option<String>),
}

#[derive(Default, Serialize)]
pub struct Scene {
    pub world: String,
    title: String,
    /// Characters that the copy lacks.
    left_out: usize,
    /// Whether some of it was played under an earlier draft.
    has_mixed_rules: bool,
    user: UserId,
    users: IndexSet<UserId>,
    cast: Vec<Listed>,
    turns: VecDeque<Turn>,
    /// How many turns came before those.
    earlier: usize,
    /// How far the clock has moved.
    elapsed: String,
    #[serde(skip)]
    began: Moment,
}

#[derive(Serialize)]
struct Turn {
    /// None for what nobody typed.
    user: Option<UserId>,
    line: String,
    is_refused: bool,
    notes: Vec<String>,
    said: Vec<Said>,
    problems: Vec<Problem>,
    trace: Vec<Branch>,
}

#[derive(Serialize)]
struct Branch {
    text: String,
    branches: Vec<Branch>,
}

/// A trace's lines are indented by how deep their hooks are nested.
fn tree(lines: &[&String]) -> Vec<Branch> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (mut branches, mut rest) = (Vec::new(), lines);
    while let Some((first, after)) = rest.split_first() {
        let inner = after.iter().take_while(|line| indent(line) > indent(first)).count();
        branches.push(Branch { text: first.trim_start().into(), branches: tree(&after[..inner]) });
        rest = &after[inner..];
    }
    branches
}

impl Playground {
    pub async fn open(
        scene: Scene,
        stage: Stage,
        opening: Opening,
        slot: OwnedSemaphorePermit,
    ) -> Result<Self, String> {
        let Opening { spec, date, copy, character, draft } = opening;
        let local_date = spec.timezone.show(date);
        let date = Some(spec.timezone.read(&local_date)?);
        let copy = copy.map(|copy| copy.anonymised(GM).moved_to(table_in(spec.kind), SEED));
        let recorder = Recorder::create(&recording(&stage), &spec, &[], SEED, ClockKind::Virtual)?;
        let (stage, (lines, typed)) = (Arc::new(stage), mpsc::channel(1));
        let start = (local_date, copy.as_ref().map(excerpts::to_json));
        let first_user = copy.as_ref().zip(character).and_then(|(copy, id)| copy.user_of(id));
        let first_user = first_user.unwrap_or_else(|| GM.into());
        let began = copy.as_ref().map_or(Moment(0), |copy| copy.header.now);
        let plan = Plan {
            name: "playground".into(),
            roots: stage.roots(),
            spec: Arc::new(move || Ok(spec.clone())),
            spec_file: None,
        };
        let (options, kept) =
            (Options { date, ..Options::new(ClockKind::Virtual, Some(SEED)) }, stage.clone());
        drop(tasks::aside(move || {
            let _held = (slot, kept);
            tasks::block_on(serve(plan, options, copy, typed))
        }));
        let scene = Scene {
            users: [GM.into(), first_user.clone()].into(),
            user: first_user,
            began,
            ..scene
        };
        let mut playground = Playground { scene, lines, stage, draft, recorder, start };
        let mut greeting = playground.execute(":trace on").await?;
        playground.recorder.unasked(&greeting);
        greeting.events.retain_mut(|event| matches!(event, crate::protocol::Event::Problem(_)));
        if !greeting.events.is_empty() {
            playground.scene.add(None, "The start", &greeting);
        }
        Ok(playground)
    }

    pub fn is_open(&self) -> bool {
        !self.lines.is_closed()
    }

    /// A line may name another user than the one given, as it can at a console.
    pub async fn play(&mut self, draft: Draft, user: &str, line: &str) -> Result<(), String> {
        if draft != self.draft {
            self.stage.set(&draft)?;
            self.draft = draft;
            self.scene.has_mixed_rules |= self.scene.has_been_played();
            let outcome = self.execute(":reload").await?;
            self.scene.add(None, "The draft has changed", &outcome);
            self.recorder.reloaded();
        }
        let (named, line) = split_user(line.trim());
        let user = named.or(split_user(&format!("{user}>")).0);
        let user = user.ok_or("A user's name has only letters, digits, _ and -.")?;
        self.scene.users.insert(user.clone());
        self.scene.user = user.clone();
        if !line.is_empty() {
            let outcome = self.execute(&format!("{user}> {line}")).await?;
            self.recorder.answered(&user, line, &outcome);
            self.scene.add(Some(user), line, &outcome);
        }
        Ok(())
    }

    /// The scenario of all that was played, and the file `start_file` that it begins with.
    pub fn scenario(&self, start_file: &str) -> Result<(String, Option<&str>), String> {
        let recorded =
            read_text(&recording(&self.stage), "the recording").map_err(|it| it.to_string())?;
        let (date, copy) = &self.start;
        let start = copy.as_ref().map(|_| format!("start {start_file}\n")).unwrap_or_default();
        Ok((
            recorded.replacen("\nseed ", &format!("\ndate {date}\n{start}seed "), 1),
            copy.as_deref(),
        ))
    }

    async fn execute(&mut self, line: &str) -> Result<Outcome, String> {
        let (answer, answered) = oneshot::channel();
        self.lines.send((line.into(), answer)).await.map_err(|_| CLOSED)?;
        let (outcome, mut cast) = answered.await.map_err(|_| CLOSED)??;
        self.scene.users.extend(cast.iter().filter_map(|it| Some(it.player.clone()?.1)));
        cast.sort_by_key(|it| it.player.is_none());
        self.scene.cast = cast;
        Ok(outcome)
    }
}

fn recording(stage: &Stage) -> PathBuf {
    stage.folder().join("recording")
}

impl Scene {
    pub fn new(world: &str, title: String, left_out: usize) -> Self {
        Scene { world: world.into(), title, left_out, ..Scene::default() }
    }

    pub fn has_been_played(&self) -> bool {
        self.turns.iter().any(|turn| turn.user.is_some())
    }

    fn add(&mut self, user: Option<UserId>, line: &str, outcome: &Outcome) {
        let events = &outcome.events;
        let said = Vec::from_iter(events.messages().map(Said::of));
        // A press goes by its label, as a scenario's must, and that finds the newest button.
        for newer in &said {
            let older = self.turns.iter_mut().flat_map(|turn| &mut turn.said);
            for older in older.filter(|older| older.to.iter().any(|user| newer.to.contains(user))) {
                older
                    .buttons
                    .retain(|(own, _)| newer.buttons.iter().all(|(label, _)| label != own));
            }
        }
        self.turns.push_back(Turn {
            user,
            line: line.into(),
            is_refused: outcome.is_refused(),
            notes: events.notes().map(ToString::to_string).collect(),
            said,
            problems: events.problems().into(),
            trace: tree(&Vec::from_iter(events.trace())),
        });
        self.earlier +=
            self.turns.drain(..self.turns.len().saturating_sub(limits::PLAYGROUND_LINES)).len();
        if outcome.clock > self.began {
            self.elapsed = (outcome.clock - self.began).to_string();
        }
    }
}

/// Ends when the playground is dropped or left alone, or when a line takes too long.
async fn serve(
    plan: Plan,
    options: Options,
    copy: Option<Excerpt>,
    mut typed: mpsc::Receiver<(String, oneshot::Sender<Played>)>,
) {
    let start = async {
        let mut store = Store::open(&Database::Memory).await?;
        if let Some(copy) = copy {
            store.begin_with(&plan.name, copy).await?;
        }
        Console::start(store, plan, options, Vec::new(), None).await
    };
    let mut started = start.await.map_err(|error| error.to_string());
    let (idle, most) =
        (Duration::from_mins(limits::PLAYGROUND_IDLE_MINUTES), limits::PLAYGROUND_LINE_SECONDS);
    while let Ok(Some((line, answer))) = timeout(idle, typed.recv()).await {
        let played = match &mut started {
            Ok((console, unshown)) => {
                match timeout(Duration::from_secs(most), play(console, unshown, &line)).await {
                    Ok(played) => played.map_err(|error| error.to_string()),
                    Err(_) => {
                        Err(format!("That took over {most} seconds, so the playground has closed."))
                    }
                }
            }
            Err(cause) => Err(cause.clone()),
        };
        if played.is_err() {
            typed.close();
        }
        _ = answer.send(played);
    }
}

async fn play(
    console: &mut Console,
    unshown: &mut Outcome,
    line: &str,
) -> Result<(Outcome, Vec<Listed>), HostError> {
    let (mut outcome, own) = (std::mem::take(unshown), console.execute(line).await?);
    console.unasked.drain(..).for_each(|unasked| outcome.events.absorb(unasked.events));
    outcome.absorb(own);
    let cast = console.query(GM.into(), Query::Characters(Search::default())).await?.result;
    Ok((outcome, if let Ok(Reply::Characters(cast, _)) = cast { cast } else { Vec::new() }))
}
