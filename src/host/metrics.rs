//! What the process tells Prometheus, and whether it is well.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::rules::Usage;

/// One for the process, like its log: it outlasts a host, and speaks for a standby that has none.
pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);
/// For the hosts of scenarios and playgrounds, which may run beside the real one.
pub static UNREAD: LazyLock<Metrics> = LazyLock::new(Metrics::new);

/// A bot that reconnects within this time was never deaf.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(5);

/// By bot: from when it counts as deaf, and why.
type Deaf = BTreeMap<&'static str, (Instant, String)>;
type By<Metric> = Family<[(&'static str, String); 1], Metric>;

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Starting,
    Standby,
    Running,
    Stalled,
}

pub struct Metrics {
    registry: Registry,
    health: Mutex<Health>,
    deaf: Mutex<Deaf>,
    pub batch_seconds: Histogram,
    pub batch_rows: Histogram,
    pub tick_lag_seconds: Histogram,
    pub commit_seconds: Histogram,
    pub commit_failures: Counter,
    outbox_depth: By<Gauge>,
    script_seconds: By<Counter<f64, AtomicU64>>,
    script_errors: By<Counter>,
}

impl Metrics {
    fn new() -> Self {
        let seconds = || Histogram::new(exponential_buckets(0.001, 2.0, 16));
        let mut registry = Registry::with_prefix("boonbane");
        macro_rules! metrics {
            ($($name:ident: $metric:expr, $help:literal;)*) => {{
                $(let $name = $metric;)*
                $(registry.register(stringify!($name), $help, $name.clone());)*
                let (health, deaf) = (Mutex::new(Health::Starting), Mutex::default());
                Metrics { registry, health, deaf, $($name),* }
            }};
        }
        metrics! {
            batch_seconds: seconds(), "From when a batch of ticks fell due until its last commit";
            batch_rows: Histogram::new(exponential_buckets(1.0, 4.0, 12)), "Rows that a batch wrote";
            tick_lag_seconds: seconds(), "How late each slice of a batch began";
            commit_seconds: seconds(), "How long a transaction took";
            commit_failures: Counter::default(), "Transactions that failed and were tried again";
            outbox_depth: By::<Gauge>::default(), "Messages that wait to be sent";
            script_seconds: By::<Counter<f64, AtomicU64>>::default(), "Time in a pack's scripts";
            script_errors: By::<Counter>::default(), "Failures of a pack's scripts";
        }
    }

    pub fn note_scripts(&self, packs: Vec<(&str, Usage)>) {
        for (pack, Usage { time, errors }) in packs {
            let label = [("pack", pack.to_owned())];
            self.script_seconds.get_or_create(&label).inc_by(time.as_secs_f64());
            self.script_errors.get_or_create(&label).inc_by(errors);
        }
    }

    pub fn outbox_depth(&self, platform: &str) -> Gauge {
        self.outbox_depth.get_or_create(&[("platform", platform.to_owned())]).clone()
    }

    /// None for a platform that has no bot.
    pub fn letters_waiting(&self, platform: &str) -> Option<i64> {
        Some(self.outbox_depth.get(&[("platform", platform.to_owned())])?.get())
    }

    pub fn health(&self) -> Health {
        *self.health.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_health(&self, health: Health) {
        *self.health.lock().unwrap_or_else(PoisonError::into_inner) = health;
    }

    pub fn note_hearing(&self, bot: &'static str) {
        self.deaf().remove(bot);
    }

    pub fn note_deaf(&self, bot: &'static str, cause: impl ToString) {
        self.deaf().insert(bot, (Instant::now(), cause.to_string()));
    }

    /// A bot has lost its platform, and is trying again.
    pub fn note_reconnecting(&self, bot: &'static str, cause: impl ToString) {
        let deadline = (Instant::now() + TIME_TO_RECONNECT, String::new());
        self.deaf().entry(bot).or_insert(deadline).1 = cause.to_string();
    }

    /// A line for each.
    pub fn deaf_bots(&self) -> String {
        let deaf = self.deaf();
        let overdue = deaf.iter().filter(|(_, (from, _))| *from <= Instant::now());
        overdue.map(|(bot, (_, cause))| format!("the {bot} bot is deaf: {cause}\n")).collect()
    }

    fn deaf(&self) -> MutexGuard<'_, Deaf> {
        self.deaf.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
