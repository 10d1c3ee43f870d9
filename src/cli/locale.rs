use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ferrocat_po::PoFile;
use itertools::Itertools;

use super::{Failure, say_plain};
use crate::config::Config;
use crate::message::{Language, Translations, catalogue, words};
use crate::rules::{self, Packs, Sources, catalogues};
use crate::tools::locale::{Extraction, HOST, Heading, Messages, extra_packs, updated};
use crate::tools::survey::world_of;
use crate::tools::{files, installed, with_scripts};

const MISSING_SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// By default, every pack that has a folder locale
    pack: Option<String>,
    /// Such as de or pt-BR. By default, those that the pack has
    #[arg(value_name = "LANGUAGE")]
    languages: Vec<Language>,
    /// From now on, also list the text of this pack, or of the host
    #[arg(long, value_name = "PACK|host", requires = "pack")]
    with: Vec<String>,
    /// Write nothing, and fail if a translation is missing or broken
    #[arg(long)]
    check: bool,
    /// Also write locale/PACK.pot, the template from which Weblate starts a language
    #[arg(long, conflicts_with = "check")]
    pot: bool,
}

struct Job<'a> {
    args: &'a Args,
    root: &'a Path,
    extraction: Extraction,
}

pub fn run(args: &Args, config: &Config) -> Result<(), Failure> {
    let (root, roots) = (&config.scripts, vec![config.scripts.clone()]);
    let mut packs =
        args.pack.clone().map_or_else(|| installed::folders_in(root), |pack| vec![pack]);
    packs.retain(|pack| args.pack.is_some() || root.join(pack).join("locale").is_dir());
    if packs.is_empty() {
        return Err("no pack has a catalogue. Start one with boonbane locale PACK LANGUAGE".into());
    }
    for pack in packs.iter().chain(args.with.iter().filter(|it| *it != HOST)) {
        rules::find_pack(&roots, pack)?;
    }
    let mut job = Job { args, root, extraction: Extraction::new(roots) };
    let gaps: usize = with_scripts(|| packs.iter().map(|pack| job.pack(pack)).sum())?;
    match args.check && gaps > 0 {
        true => Err(format!("{} missing or broken", words::count(gaps as i64, "translation"))),
        false => Ok(()),
    }
}

impl Job<'_> {
    fn sources(&self, pack: &str) -> Result<Sources, Failure> {
        let roots = [self.root.to_owned()];
        Sources::read(&roots, world_of(&roots, pack, pack.into())).map_err(crate::tools::reports)
    }

    /// Returns how many translations are missing or broken.
    fn pack(&mut self, pack: &str) -> Result<usize, Failure> {
        let sources = self.sources(pack)?;
        let own = catalogues::of_pack(&sources, pack)
            .flatten()
            .map(|it| (it.language, it.path.to_owned()));
        let own = BTreeMap::from_iter(own);
        let languages = match self.args.languages.is_empty() {
            true => Vec::from_iter(own.keys()),
            false => Vec::from_iter(&self.args.languages),
        };
        let template = format!("{pack}/locale/{pack}.pot");
        if !self.args.check
            && (self.args.pot || languages.is_empty() || self.root.join(&template).exists())
        {
            let files = catalogues::of_pack(&sources, pack).flatten();
            let files = files.filter_map(|it| catalogue::parse(it.path, it.text).ok());
            let with = files.flat_map(|file| extra_packs(&file).collect_vec()).collect_vec();
            let texts = self.update(pack, None, &template, &with)?.0.len();
            say_plain(format!("{template}: {}", words::count(texts as i64, "text")));
        }
        let mut gaps = 0;
        for language in languages {
            let path =
                own.get(language).cloned().unwrap_or_else(|| catalogues::path_of(pack, language));
            let messages = self.update(pack, Some(language), &path, &[])?;
            let sources = self.sources(pack)?;
            let packs = Packs::read(&sources).0;
            if packs.written_in.as_ref() == Some(language) {
                say_plain(format!("{path}: the pack's own language, so no entry is needed"));
                continue;
            }
            gaps += report(&path, language, &messages, &catalogues::translations(&sources, &packs));
        }
        let problems = catalogues::problems(&self.sources(pack)?, pack);
        problems.iter().for_each(|problem| say_plain(format!("warning: {problem}")));
        Ok(gaps.max(problems.len()))
    }

    /// Returns all that the file is to have, which includes the text of the packs `with`.
    fn update(
        &mut self,
        pack: &str,
        language: Option<&Language>,
        name: &str,
        with: &[String],
    ) -> Result<Messages, Failure> {
        let path: PathBuf = self.root.join(name);
        let source = path.exists().then(|| rules::read_data(&path, name)).transpose();
        let source = source.map_err(|problem| problem.report())?;
        let file =
            source.as_ref().map_or(Ok(PoFile::default()), |source| catalogue::parse(name, source));
        let file =
            file.map_err(|problem| format!("{}\nThe file is left as it was.", problem.report()))?;
        let asked = self.args.with.iter().chain(with).cloned();
        let extra = Vec::from_iter(BTreeSet::from_iter(extra_packs(&file).chain(asked)));
        let mut messages = (*self.extraction.of(pack)).clone();
        for other in &extra {
            for (message, references) in &self.extraction.of(other).0 {
                let references = references.iter().map(|it| format!("../{other}/{it}"));
                messages.0.entry(message.clone()).or_default().extend(references);
            }
        }
        if !self.args.check {
            let below =
                self.extraction.below(pack).iter().map(|it| self.extraction.of(it)).collect_vec();
            let heading = Heading { pack, language, extra_packs: &extra };
            let text = updated(file, &heading, &messages, |it| {
                below.iter().any(|own| own.0.contains_key(it))
            });
            match source {
                Some(source) if source == text => {}
                Some(_) => files::rewrite(&path, &text)?,
                None => files::create(&path, text.as_bytes())?,
            }
        }
        Ok(messages)
    }
}

/// Returns how many are missing.
fn report(
    path: &str,
    language: &Language,
    messages: &Messages,
    translations: &Translations,
) -> usize {
    let translator = translations.find(language);
    let is_missing =
        |(role, text): &(_, String)| translator.is_none_or(|it| it.entry(*role, text).is_none());
    let missing = messages.0.iter().filter(|(message, _)| is_missing(message)).collect_vec();
    let total = messages.0.len();
    say_plain(format!(
        "{path}: {} of {total} translated, {} missing",
        total - missing.len(),
        missing.len()
    ));
    for ((_, text), references) in missing.iter().take(MISSING_SHOWN) {
        let reference = references.first().map_or(HOST, String::as_str);
        say_plain(format!("  {reference}: {}", words::quote(&text.replace('\n', " "))));
    }
    if missing.len() > MISSING_SHOWN {
        say_plain(format!("  and {} more", missing.len() - MISSING_SHOWN));
    }
    missing.len()
}
