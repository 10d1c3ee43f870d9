//! Playing on a copy, under the draft.

use axum::Form;
use serde::Deserialize;

use crate::protocol::{Query, Reply};
use crate::studio::failure::{Failure, Result};
use crate::studio::playground::{Opening, Playground, Scene};
use crate::studio::render::values;
use crate::studio::said::Flash;
use crate::studio::stage::Stage;
use crate::studio::tasks;
use crate::studio::visit::Visit;
use crate::world::{CharacterId, Record};
use crate::{limits, rules};

const PAGE: &str = "/playground";

#[derive(Deserialize)]
pub struct Source {
    /// Without either, the world is empty.
    table: Option<String>,
    character: Option<i64>,
}

#[derive(Deserialize)]
pub struct Played {
    user: String,
    #[serde(default)]
    line: String,
}

#[derive(Deserialize)]
pub struct Kept {
    pack: String,
    name: String,
}

pub async fn show(visit: Visit) -> Result {
    let (playground, rules) = (visit.desk.playground.lock().await, visit.rulebook().await?);
    let own = playground.as_ref().filter(|it| it.scene.world == visit.world.name());
    let (spec, main_pack) = (&rules.ruleset().sources.spec, &rules.ruleset().main_pack);
    let values = values! {
        scene => own.map(|it| &it.scene),
        is_open => own.is_some_and(Playground::is_open),
        packs => spec.packs,
        main_pack,
        cycle => spec.cycle.to_string(),
    };
    visit.page("playground.html", values)
}

pub async fn open(visit: Visit, Form(Source { table, character }): Form<Source>) -> Result {
    let (character, table) = (character.map(CharacterId), table.as_deref().map(str::trim));
    let copy = match table {
        Some(table) => match visit.query(table, Query::Surroundings(character)).await? {
            Reply::Excerpts(mut copies) => copies.pop(),
            _ => return Err(Failure::unexpected()),
        },
        None => None,
    };
    let name = copy.iter().flat_map(|copy| &copy.records).find_map(|record| match record {
        Record::Character(own) if Some(own.id) == character => Some(own.name.to_string()),
        _ => None,
    });
    let title = match (&name, table) {
        (Some(name), _) => format!("a copy of {name}'s surroundings"),
        (None, Some("")) => "a copy of the world".into(),
        (None, Some(table)) => format!("a copy of the table {table}"),
        (None, None) => "an empty world".into(),
    };
    let mut own = visit.desk.playground.lock().await;
    // Its slot is free once its thread has ended.
    let patience = std::time::Duration::from_secs(own.take().map_or(0, |_| 2));
    let slot =
        tokio::time::timeout(patience, visit.studio.playgrounds.clone().acquire_owned()).await;
    let Ok(Ok(slot)) = slot else {
        let text = format!("All {} playgrounds are in use. Try again later.", limits::PLAYGROUNDS);
        return visit.go_to(PAGE, Some(Flash::bad(text)));
    };
    let (date, spec) =
        (visit.studio.hub.date(&visit.world).await?, visit.world.sources().spec.clone());
    let (scripts, draft) = (visit.studio.scripts.clone(), visit.draft());
    let scene =
        Scene::new(visit.world.name(), title, copy.as_ref().map_or(0, |copy| copy.left_out));
    let opening = Opening { spec, date, copy, character, draft: draft.clone() };
    let stage =
        tasks::aside(move || Stage::of(&scripts, &draft)).await?.map_err(Failure::unavailable)?;
    match Playground::open(scene, stage, opening, slot).await {
        Ok(playground) => *own = Some(playground),
        Err(cause) => {
            return visit.go_to(PAGE, Some(Flash::bad(format!("It did not start: {cause}"))));
        }
    }
    let details = table.filter(|table| !table.is_empty()).map(String::from);
    let details = details.into_iter().chain(character.map(|id| format!("character {}", id.0)));
    visit.audit("opened a playground", &itertools::join(details, ", ")).await?;
    visit.go_to(PAGE, None)
}

pub async fn play(visit: Visit, Form(Played { user, line }): Form<Played>) -> Result {
    let mut own = visit.desk.playground.lock().await;
    let played = match own.as_mut() {
        Some(playground) => playground.play(visit.draft(), user.trim(), &line).await,
        None => Err("No playground is open.".into()),
    };
    visit.go_to(PAGE, played.err().map(Flash::bad))
}

pub async fn close(visit: Visit) -> Result {
    *visit.desk.playground.lock().await = None;
    visit.go_to(PAGE, None)
}

/// The scenario joins the draft, under whose rules it was played.
pub async fn keep(visit: Visit, Form(Kept { pack, name }): Form<Kept>) -> Result {
    let (own, name) = (visit.desk.playground.lock().await, name.trim());
    let Some(playground) = own.as_ref().filter(|it| it.scene.has_been_played()) else {
        return visit.go_to(PAGE, Some(Flash::bad("Play something first.")));
    };
    if rules::check_name(name).is_err() {
        return visit
            .go_to(PAGE, Some(Flash::bad("A scenario's name has only letters, digits, _ and -.")));
    }
    let (scenario, start) =
        playground.scenario(&format!("{name}.json")).map_err(Failure::unavailable)?;
    let mut files = Vec::new();
    for (extension, text) in [("scenario", Some(&*scenario)), ("json", start)] {
        let path = format!("{pack}/tests/{name}.{extension}");
        match (visit.open(&path)?, text) {
            ((Some(_), _), _) => {
                return visit
                    .go_to(PAGE, Some(Flash::bad(format!("{path} exists. Choose another name."))));
            }
            ((None, base), Some(text)) => files.push((path, base, text)),
            _ => {}
        }
    }
    files.into_iter().try_for_each(|(path, base, text)| visit.put(&path, base, Some(text)))?;
    visit.go_to(
        "/edit/review",
        Some(Flash::good("The scenario is in your draft. Save that to write it.")),
    )
}
