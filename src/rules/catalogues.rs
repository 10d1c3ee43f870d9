//! The catalogues in the packs' `locale/`.

use std::sync::Arc;

use super::memo::Memo;
use super::packs::Packs;
use super::sources::{Sources, pack_of};
use crate::limits;
use crate::message::{Language, Problem, Translations, catalogue, words};

pub struct Catalogue<'a> {
    pub path: &'a str,
    pub language: Language,
    pub text: &'a Arc<str>,
}

pub fn path_of(pack: &str, language: &Language) -> String {
    format!("{pack}/locale/{}.po", language.as_str().replace('-', "_"))
}

/// An error is of a file that is left unread.
pub fn of_pack<'a>(
    sources: &'a Sources,
    pack: &'a str,
) -> impl Iterator<Item = Result<Catalogue<'a>, Problem>> {
    let own = sources.data.iter().filter(move |(path, _)| pack_of(path) == pack);
    own.filter_map(|(path, file)| {
        let name = path.split_once('/')?.1.strip_prefix("locale/")?.strip_suffix(".po")?;
        let unread = |cause: &str| Problem::new(path, None, format!("this is not read: {cause}"));
        Some(name.parse().map_err(|cause: String| unread(&cause)).and_then(|language| {
            let text = file.shared_text().map_err(|cause| unread(cause))?;
            Ok(Catalogue { path, language, text })
        }))
    })
}

pub fn translations(sources: &Sources, packs: &Packs) -> Translations {
    let all = packs.in_load_order().flat_map(|pack| of_pack(sources, pack).flatten());
    let all = all.map(|it| (it.language, it.text.clone()));
    Translations::new(sources.spec.language.as_ref(), packs.written_in.as_ref(), all)
}

/// All that makes a reader get the source text where a pack has meant to translate it.
pub fn problems(sources: &Sources, pack: &str) -> Vec<Problem> {
    static KNOWN: Memo<Vec<Problem>> = Memo::new();
    let in_file = |Catalogue { path, text, .. }: Catalogue| {
        let inputs = sources.data[path].fingerprint;
        let known = KNOWN.recall(path, || inputs);
        known.unwrap_or_else(|| KNOWN.keep(path, inputs, faults_in(path, text))).to_vec()
    };
    let found = of_pack(sources, pack).map(|catalogue| catalogue.map(in_file));
    found.flat_map(|found| found.unwrap_or_else(|problem| vec![problem])).collect()
}

fn faults_in(path: &str, text: &str) -> Vec<Problem> {
    let (entries, unread) = catalogue::salvage(path, text);
    let broken = entries.into_iter().filter_map(|(line, entry)| {
        let (cause, source) = (catalogue::translation(&entry)?.err()?, &entry.msgid);
        let cause = format!("the translation of {} {cause}", words::quote(source));
        Some(Problem::new(path, Some(line), cause))
    });
    broken.chain(unread).take(limits::PROBLEMS_PER_LOAD).collect()
}
