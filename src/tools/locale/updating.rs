//! A catalogue with today's messages, and all of its translators' work.

use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions};
use indexmap::IndexMap;

use super::extraction::Messages;
use crate::message::{Language, WordRole};

/// Keeps which other packs' text a catalogue translates.
const EXTRA_PACKS: &str = "X-Boonbane-With";
const REFERENCES: usize = 3;
/// How alike a new text must be to one that has gone, for that one's translation to be offered.
const LIKENESS: f64 = 0.75;
/// Each of those is compared with each new text.
const MOST_COMPARED: usize = 200;

pub struct Heading<'a> {
    pub pack: &'a str,
    /// None for a template.
    pub language: Option<&'a Language>,
    pub extra_packs: &'a [String],
}

pub fn extra_packs(file: &PoFile) -> impl Iterator<Item = String> {
    let listed = file.headers.iter().filter(|header| header.key == EXTRA_PACKS);
    listed.flat_map(|header| header.value.split_whitespace()).map(String::from)
}

/// `is_used_below` says whether the host or another pack has a message, whose translation here
/// overrides theirs.
pub fn updated(
    mut file: PoFile,
    heading: &Heading,
    messages: &Messages,
    is_used_below: impl Fn(&(WordRole, String)) -> bool,
) -> String {
    let (mut old, mut twins) = (IndexMap::new(), Vec::new());
    for entry in std::mem::take(&mut file.items) {
        let key = (entry.msgctxt.clone(), entry.msgid.clone());
        let replaced = match old.get(&key) {
            Some(_) if entry.obsolete || !is_translated(&entry) => Some(entry),
            _ => old.insert(key, entry),
        };
        twins.extend(replaced.map(|twin| PoItem { obsolete: true, ..twin }));
    }
    let entries = messages.0.iter().map(|((role, text), references)| {
        let msgctxt = role.context().map(String::from);
        let known = old.swap_remove(&(msgctxt.clone(), text.clone()));
        PoItem {
            references: references.iter().take(REFERENCES).cloned().collect(),
            extracted_comments: advice(*role).map(String::from).into_iter().collect(),
            obsolete: false,
            ..known.unwrap_or(PoItem {
                msgid: text.clone(),
                msgctxt,
                msgstr: MsgStr::from(String::new()),
                ..PoItem::default()
            })
        }
    });
    file.items = entries.collect();
    old.sort_keys();
    let has_work = |entry: &PoItem| is_translated(entry) || !entry.comments.is_empty();
    let rest = old.into_values().map(|entry| {
        let is_used =
            WordRole::of(&entry).is_some_and(|role| is_used_below(&(role, entry.msgid.clone())));
        PoItem { obsolete: !is_used, references: Default::default(), ..entry }
    });
    let (gone, overrides): (Vec<_>, Vec<_>) =
        rest.chain(twins).filter(has_work).partition(|it| it.obsolete);
    file.items.iter_mut().filter(|it| !is_translated(it)).for_each(|new| offer_nearest(new, &gone));
    file.items.extend(overrides.into_iter().chain(gone));
    set_headers(&mut file, heading);
    ferrocat_po::stringify_po(&file, &SerializeOptions::default())
}

fn is_translated(entry: &PoItem) -> bool {
    entry.msgstr.iter().any(|text| !text.is_empty())
}

fn advice(role: WordRole) -> Option<&'static str> {
    match role {
        WordRole::Text => None,
        WordRole::Verb | WordRole::Keyword => {
            Some("Typed. Of spellings with commas between them, the first is shown.")
        }
        WordRole::Language => {
            Some("What your own language is called, in itself and then in English.")
        }
    }
}

/// It is marked as needing work, and so is not used until somebody has looked at it.
fn offer_nearest(new: &mut PoItem, gone: &[PoItem]) {
    let is_candidate = |old: &&PoItem| {
        let (a, b) = (old.msgid.len(), new.msgid.len());
        old.msgctxt == new.msgctxt && is_translated(old) && a.abs_diff(b) * 3 < a && a < 1_000
    };
    let scored = gone.iter().filter(is_candidate).take(MOST_COMPARED);
    let scored = scored.map(|old| (strsim::normalized_levenshtein(&old.msgid, &new.msgid), old));
    if let Some((LIKENESS.., old)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        new.msgstr = old.msgstr.clone();
        let others = new.flags.iter().filter(|flag| *flag != "fuzzy").cloned();
        new.flags = others.chain(["fuzzy".into()]).collect();
    }
}

fn set_headers(file: &mut PoFile, Heading { pack, language, extra_packs }: &Heading) {
    let own = [
        ("Project-Id-Version", pack.to_string()),
        ("Language", language.map(|it| it.as_str().replace('-', "_")).unwrap_or_default()),
        ("MIME-Version", "1.0".into()),
        ("Content-Type", "text/plain; charset=UTF-8".into()),
        ("Content-Transfer-Encoding", "8bit".into()),
        (EXTRA_PACKS, extra_packs.join(" ")),
    ];
    for (key, value) in own.into_iter().filter(|(_, value)| !value.is_empty()) {
        match file.headers.iter_mut().find(|header| header.key == key) {
            Some(header) => header.value = value,
            None => file.headers.push(Header { key: key.into(), value }),
        }
    }
}
