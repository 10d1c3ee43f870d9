//! A world's files, and the editor for the text of one.

use axum::Form;
use axum::extract::Query as Params;
use axum::response::{Html, IntoResponse};
use itertools::Itertools;
use serde::Deserialize;

use super::link;
use crate::limits;
use crate::message::words;
use crate::rules::{Format, fingerprint, pack_of};
use crate::studio::draft::{Text, base_of};
use crate::studio::failure::{Failure, Result};
use crate::studio::render::values;
use crate::studio::said::Flash;
use crate::studio::visit::Visit;
use crate::studio::{lock, scripts};

#[derive(Deserialize)]
pub struct Opened {
    path: String,
    line: Option<usize>,
}

#[derive(Deserialize)]
pub struct Typed {
    path: String,
    base: i64,
    text: String,
    /// The fingerprint of the text that the page began with, and the page's own number.
    seen: Option<i64>,
    typist: Option<i64>,
    /// The button: `check`, `review` or `delete`.
    then: Option<String>,
}

impl Visit {
    /// Of a file in one of this world's packs.
    pub(super) fn open(&self, path: &str) -> Result<(Text, i64)> {
        scripts::check_path(path).map_err(Failure::bad_request)?;
        if !self.world.sources().spec.packs.iter().any(|pack| pack == pack_of(path)) {
            return Err(Failure::not_found(format!(
                "This world has no pack {}.",
                words::quote(pack_of(path))
            )));
        }
        self.draft().open(&self.studio.scripts, path).map_err(Failure::bad_request)
    }

    pub(super) fn put(&self, path: &str, base: i64, text: Option<&str>) -> Result<()> {
        self.open(path)?;
        lock(&self.desk.draft)
            .put(&self.studio.scripts, path, base, text)
            .map_err(Failure::bad_request)
    }

    /// Those on disk and in the draft, in order.
    pub(super) fn files_of(&self, pack: &str) -> Vec<String> {
        let draft = self.draft();
        let drafted = draft.paths().filter(|path| pack_of(path) == pack).map(String::from);
        self.studio.scripts.list(pack).chain(drafted).sorted().dedup().collect()
    }
}

pub async fn files(visit: Visit) -> Result {
    let sources = visit.world.sources();
    let packs = sources.spec.packs.iter().rev().map(|pack| {
        let by_folder = visit.files_of(pack).into_iter().map(|path| {
            let below = path[pack.len() + 1..].to_owned();
            let (folder, name) = below.split_once('/').unwrap_or(("", &below));
            (folder.to_owned(), (name.to_owned(), path))
        });
        let by_folder = by_folder.sorted().chunk_by(|(folder, _)| folder.clone());
        let folders = by_folder
            .into_iter()
            .map(|(folder, own)| (folder, own.map(|(_, file)| file).collect_vec()));
        (pack, folders.collect_vec())
    });
    visit.page("files.html", values! { packs => packs.collect_vec() })
}

pub async fn file(visit: Visit, Params(Opened { path, line }): Params<Opened>) -> Result {
    let path = path.trim();
    let (text, base_text) = visit.open(path)?;
    if text.as_ref().is_some_and(|text| text.len() as u64 > limits::FILE_BYTES) {
        let most = limits::FILE_BYTES >> 10;
        return Err(Failure::bad_request(format!(
            "{path} is larger than the editor's {most} KiB."
        )));
    }
    let is_sheet = Format::of(path) == Some(Format::Sheet);
    let (seen, typist) = (base_of(text.as_deref()), fingerprint(std::time::Instant::now()));
    visit.page("editor.html", values! { path, line, text, base_text, seen, typist, is_sheet })
}

fn take(visit: &Visit, Typed { path, base, text, seen, typist, then }: &Typed) -> Result<()> {
    let text = text.replace("\r\n", "\n");
    if text.len() as u64 > limits::FILE_BYTES {
        return Err(Failure::bad_request(format!(
            "A file has at most {} KiB.",
            limits::FILE_BYTES >> 10
        )));
    }
    let (before, mut typists) = (visit.open(path)?.0, lock(&visit.desk.typists));
    let (drafted, typist) = (base_of(before.as_deref()), typist.unwrap_or_default());
    let is_own =
        seen.is_none_or(|seen| seen == drafted) || typists.get(path) == Some(&(typist, drafted));
    if !is_own && visit.draft().paths().any(|own| own == path) {
        return Err(Failure::bad_request(
            "The file has been edited on another page. Copy what you need, and load this one again.",
        ));
    }
    // A new file that was only looked at is not made.
    let is_absent = then.as_deref() == Some("delete") || (text.is_empty() && before.is_none());
    let text = (!is_absent).then_some(text.as_str());
    visit.put(path, *base, text)?;
    typists.insert(path.clone(), (typist, base_of(text)));
    Ok(())
}

pub async fn change(visit: Visit, Form(typed): Form<Typed>) -> Result {
    take(&visit, &typed)?;
    match typed.then.as_deref() {
        Some("check") => {
            visit.go_to(&link("/edit/file", [("path", &*typed.path)]), Some(verdict(&visit).await?))
        }
        _ => visit.go_to("/edit/review", None),
    }
}

/// On the whole draft.
pub(super) async fn verdict(visit: &Visit) -> Result<Flash> {
    let draft = visit.draft();
    Ok(match visit.problems_of(&draft).await?.0 {
        problems if !problems.is_empty() => {
            Flash { problems, ..Flash::bad("The draft does not load.") }
        }
        _ if draft.is_empty() => Flash::good("Nothing differs from the files on disk."),
        _ => Flash::good("The draft loads. Review it to save it."),
    })
}

/// What the editor's script sends as somebody types. The answer is a part of its page.
pub async fn check(visit: Visit, Form(typed): Form<Typed>) -> Result {
    take(&visit, &typed)?;
    let (problems, mut warnings) = visit.problems_of(&visit.draft()).await?;
    warnings.retain(|warning| warning.file == typed.path);
    let values = values! { problems, warnings };
    Ok(Html(visit.fragment("findings.html", values)?).into_response())
}
