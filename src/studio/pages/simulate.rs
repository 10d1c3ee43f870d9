//! Running the simulator, and following it.

use std::time::Duration;

use axum::Form;

use crate::config::Config;
use crate::studio::failure::{Failure, Result};
use crate::studio::lock;
use crate::studio::render::values;
use crate::studio::simulation::{self, Order, Simulation};
use crate::studio::streams::{self, Update};
use crate::studio::tasks::Task;
use crate::studio::visit::Visit;

const PAGE: &str = "/simulate";
const UPDATE_EVERY: Duration = Duration::from_millis(250);

pub async fn show(visit: Visit) -> Result {
    let sources = visit.world.sources();
    let files = sources.spec.packs.iter().rev().flat_map(|pack| visit.files_of(pack));
    let scenarios = Vec::from_iter(files.filter(|path| path.ends_with(".scenario")));
    let order = lock(&visit.desk.simulation).as_ref().map(|task| task.status().found.order);
    let Update { html, is_last } = update(&visit)?;
    visit.page(
        "simulate.html",
        values! { scenarios, order => order.unwrap_or_default(), live => html, is_last },
    )
}

pub async fn start(visit: Visit, Form(order): Form<Order>) -> Result {
    if visit.open(&order.scenario)?.0.is_none() || !order.scenario.ends_with(".scenario") {
        return Err(Failure::not_found("There is no such scenario."));
    }
    visit.audit("ran a simulation", &order.scenario).await?;
    let (path, draft) = (visit.studio.config.path.clone(), visit.draft());
    let task =
        Task::start(visit.studio.tasks.clone(), Simulation::of(order.clone()), move |reporter| {
            simulation::run(
                &Config::read(&path).map_err(|it| it.report())?,
                &draft,
                &order,
                reporter,
            )
        });
    *lock(&visit.desk.simulation) = Some(task);
    visit.go_to(PAGE, None)
}

pub async fn stop(visit: Visit) -> Result {
    *lock(&visit.desk.simulation) = None;
    visit.go_to(PAGE, None)
}

fn update(visit: &Visit) -> Result<Update> {
    let status = lock(&visit.desk.simulation).as_ref().map(Task::status);
    let is_last = status.as_ref().is_none_or(|status| status.is_done);
    Ok(Update { html: visit.fragment("simulate_live.html", values! { status })?, is_last })
}

pub async fn follow(visit: Visit) -> Result {
    streams::follow(visit, UPDATE_EVERY, async |visit| update(&visit))
}
