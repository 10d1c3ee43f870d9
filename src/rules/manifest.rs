//! `pack.toml`.

use std::path::Path;

use indexmap::IndexMap;
use semver::{Version, VersionReq};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::settings::Setting;
use super::sources::check_name;
use super::text::read_text;
use crate::message::{Language, Problem, words};
use crate::world::DefId;

/// The newest version of the Lua API, which a pack names as `api`.
const API_VERSION: i64 = 1;

const KEYS: [&str; 11] = [
    "name",
    "version",
    "api",
    "description",
    "authors",
    "license",
    "licence",
    "language",
    "gives_way",
    "dependencies",
    "settings",
];

#[derive(Debug)]
pub struct Manifest {
    pub name: String,
    pub version: Version,
    pub description: Option<String>,
    pub authors: Vec<String>,
    pub license: Option<String>,
    /// What its text is written in, if it says.
    pub language: Option<Language>,
    /// Whether a typed name that it shares with a pack built on it means the other's.
    pub gives_way: bool,
    pub dependencies: Vec<Dependency>,
    pub settings: Vec<Setting>,
}

#[derive(Debug)]
pub struct Dependency {
    pub name: String,
    pub versions: VersionReq,
    /// Where it is written, in bytes.
    pub offset: usize,
}

#[derive(Deserialize)]
struct Written {
    name: Spanned<String>,
    version: Spanned<String>,
    api: Spanned<i64>,
    description: Option<String>,
    #[serde(default)]
    authors: Vec<String>,
    #[serde(alias = "licence")]
    license: Option<String>,
    language: Option<Language>,
    #[serde(default)]
    gives_way: bool,
    #[serde(default)]
    dependencies: IndexMap<String, Spanned<String>>,
    #[serde(default)]
    settings: IndexMap<String, Spanned<toml::Value>>,
}

pub fn path_of(pack: &str) -> String {
    format!("{pack}/pack.toml")
}

impl Manifest {
    /// Reads the manifest of the pack in a folder, and accepts no problem.
    pub fn of_folder(folder: &Path, pack: &str) -> Result<Self, Vec<Problem>> {
        let source = read_text(&folder.join("pack.toml"), &path_of(pack));
        Self::parse(pack, &source.map_err(|problem| vec![problem])?)
    }

    pub fn parse(pack: &str, source: &str) -> Result<Self, Vec<Problem>> {
        let mut problems = Vec::new();
        Self::salvage(pack, source, &mut problems).filter(|_| problems.is_empty()).ok_or(problems)
    }

    /// The name that a manifest gives, for a pack that is in no folder of its own yet.
    pub fn name_in(source: &str) -> Result<String, Problem> {
        #[derive(Deserialize)]
        struct Named {
            name: Spanned<String>,
        }
        let file = "pack.toml";
        let Named { name } =
            toml::from_str(source).map_err(|error| Problem::in_toml(file, source, &error))?;
        check_name(name.get_ref())
            .map_err(|cause| Problem::at_offset(file, source, name.span().start, cause))?;
        Ok(name.into_inner())
    }

    /// Reads as much as is sound, so that one mistake does not hide the others.
    pub(super) fn salvage(pack: &str, source: &str, problems: &mut Vec<Problem>) -> Option<Self> {
        let file = path_of(pack);
        let written = toml::from_str::<Written>(source)
            .map_err(|error| problems.push(Problem::in_toml(&file, source, &error)));
        let mut report = |span: std::ops::Range<usize>, cause: String| {
            problems.push(Problem::at_offset(&file, source, span.start, cause));
        };
        let keys: IndexMap<Spanned<String>, IgnoredAny> = toml::from_str(source).ok()?;
        for key in keys.keys().filter(|key| !KEYS.contains(&key.get_ref().as_str())) {
            let (quoted, hint) = (words::quote(key.get_ref()), words::hint(key.get_ref(), KEYS));
            report(key.span(), format!("unknown key {quoted}.{hint}"));
        }
        let written = written.ok()?;

        if written.name.get_ref() != pack {
            report(
                written.name.span(),
                format!("the name must be that of the pack's folder, \"{pack}\""),
            );
        }
        if !(1..=API_VERSION).contains(written.api.get_ref()) {
            let wanted = written.api.get_ref();
            report(
                written.api.span(),
                format!("the pack needs api {wanted}, and this host has api {API_VERSION}"),
            );
        }
        let version = Version::parse(written.version.get_ref()).unwrap_or_else(|error| {
            report(
                written.version.span(),
                format!("the version must look like \"1.0.0\": {error}"),
            );
            Version::new(0, 0, 0)
        });
        let mut dependencies = Vec::new();
        for (name, versions) in written.dependencies {
            let span = versions.span();
            match VersionReq::parse(versions.get_ref()) {
                Ok(versions) => {
                    dependencies.push(Dependency { name, versions, offset: span.start })
                }
                Err(error) => {
                    report(span, format!("a dependency's version must look like \"1\": {error}"))
                }
            }
        }
        let mut settings = Vec::new();
        for (name, declared) in written.settings {
            let span = declared.span();
            match Setting::declare(DefId::new(pack, &name), declared.into_inner()) {
                Ok(setting) => settings.push(setting),
                Err(cause) => report(span, format!("setting {name}: {cause}")),
            }
        }
        Some(Manifest {
            name: pack.to_owned(),
            version,
            description: written.description,
            authors: written.authors,
            license: written.license,
            language: written.language,
            gives_way: written.gives_way,
            dependencies,
            settings,
        })
    }

    pub fn depends_on(&self, pack: &str) -> bool {
        self.dependencies.iter().any(|dependency| dependency.name == pack)
    }
}
