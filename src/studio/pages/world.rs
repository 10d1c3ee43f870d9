//! What a world is doing now.

use std::time::Duration;

use itertools::Itertools;
use minijinja::Value;

use super::actions;
use crate::protocol::Overview;
use crate::rules::{Kind, Ruleset};
use crate::studio::failure::Result;
use crate::studio::lock;
use crate::studio::monitor::{self, Monitor, Reading};
use crate::studio::plot::{self, Line};
use crate::studio::render::values;
use crate::studio::streams::{self, Update};
use crate::studio::visit::Visit;
use crate::world::{Millis, Stocked};

const BARS: usize = 8;
const NAMES: usize = 12;
/// The plots begin two minutes wide.
const FEWEST_READINGS: usize = 60;

pub async fn show(visit: Visit) -> Result {
    let (live, rules) = (live(&visit).await?, visit.rulebook().await?);
    let actions = actions::offered(&visit, rules.ruleset(), false);
    visit.page("world.html", values! { live, actions })
}

pub async fn follow(visit: Visit) -> Result {
    streams::follow(visit, monitor::SAMPLE_EVERY, async |visit| {
        Ok(Update { html: live(&visit).await?, is_last: false })
    })
}

async fn live(visit: &Visit) -> Result<String> {
    let (overview, rules) = (visit.overview().await?, visit.rulebook().await?);
    let values = figures(&lock(&visit.world.monitor), &overview, rules.ruleset());
    visit.fragment("world_live.html", values)
}

fn figures(monitor: &Monitor, overview: &Overview, rules: &Ruleset) -> Value {
    let line = |figure: fn(&Reading) -> f64| {
        Line::of(&Vec::from_iter(monitor.readings.iter().map(figure)), FEWEST_READINGS, 1.0)
    };
    let effects = overview.stock.of(Stocked::Effect).into_iter();
    let effects = effects.map(|(id, count)| (rules.name_of(Kind::Effect, id).to_owned(), count));
    let causes = monitor.deaths.values().sorted().dedup_with_count();
    let latest = monitor.playing.iter().k_largest_by_key(NAMES, |(_, (_, last))| *last);
    let problems = monitor.problems.iter().rev().map(|group| {
        let problem = rules.sources.quote(group.latest.clone());
        // One of rules that did not load brings its own line.
        let problem = if group.latest.excerpt.is_some() { group.latest.clone() } else { problem };
        values! { problem, count => group.count, is_warning => group.is_warning, ago => ago(group.at.elapsed()) }
    });
    values! {
        date => rules.sources.spec.timezone.show(overview.date),
        tables => overview.realms,
        players => overview.players,
        living => overview.living,
        dead => overview.dead,
        playing => monitor.playing.len(),
        playing_for => length(monitor::PLAYING_FOR),
        latest => Vec::from_iter(latest.map(|(user, (name, last))| (user, name, ago(last.elapsed())))),
        span => length(monitor::SAMPLE_EVERY * monitor.readings.len().max(FEWEST_READINGS) as u32),
        playing_line => line(|reading| reading.playing as f64),
        cycle => monitor.cycle.map(|(ticks, time)| (ticks, (time.as_secs_f64() * 1e4).round() / 10.0)),
        cycle_every => rules.sources.spec.cycle.to_string(),
        cycle_line => line(|reading| (reading.batch.as_secs_f64() * 1e3).ceil()),
        outbox => monitor.readings.back().and_then(|reading| reading.outbox),
        outbox_line => line(|reading| reading.outbox.unwrap_or(0) as f64),
        effects => plot::bars(effects, BARS),
        deaths => plot::bars(causes.map(|(count, cause)| (cause.clone(), count as i64)), BARS),
        death_count => monitor.deaths.len(),
        problems => Vec::from_iter(problems),
        is_behind => monitor.is_behind,
    }
}

fn length(time: Duration) -> String {
    Millis::SECOND.times(time.as_secs().cast_signed()).to_string()
}

fn ago(time: Duration) -> String {
    match time.as_secs() / 60 {
        0 => "just now".into(),
        minutes => format!("{} ago", length(Duration::from_mins(minutes))),
    }
}
