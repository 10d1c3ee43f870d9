//! `pack.toml`.

use indexmap::IndexMap;
use semver::{Version, VersionReq};
use serde::Deserialize;
use toml::Spanned;

use super::settings::Setting;
use crate::message::{Problem, words};
use crate::world::DefId;

/// The newest version of the Lua API, which a pack names as `api`.
const API_VERSION: i64 = 1;

#[derive(Debug)]
pub struct Manifest {
    pub name: String,
    pub version: Version,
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
#[serde(deny_unknown_fields)]
struct Written {
    name: Spanned<String>,
    version: Spanned<String>,
    api: Spanned<i64>,
    #[serde(rename = "description")]
    _description: Option<String>,
    #[serde(rename = "authors")]
    _authors: Option<Vec<String>>,
    #[serde(rename = "license", alias = "licence")]
    _license: Option<String>,
    #[serde(default)]
    dependencies: IndexMap<String, Spanned<String>>,
    #[serde(default)]
    settings: IndexMap<String, Spanned<toml::Value>>,
}

pub fn path_of(pack: &str) -> String {
    format!("{pack}/pack.toml")
}

pub fn check_name(pack: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if (1..=64).contains(&pack.len()) && pack.chars().all(allowed) {
        return Ok(());
    }
    Err(format!(
        "{} is not a pack's name, which has only letters, digits, _ and -",
        words::quote(pack)
    ))
}

impl Manifest {
    pub fn parse(pack: &str, source: &str) -> Result<Self, Vec<Problem>> {
        let file = path_of(pack);
        let written: Written = toml::from_str(source)
            .map_err(|error| vec![Problem::in_toml(&file, source, &error)])?;
        let mut problems = Vec::new();
        let mut report = |span: std::ops::Range<usize>, cause: String| {
            problems.push(Problem::at_offset(&file, source, span.start, cause));
        };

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
        let manifest = Manifest { name: pack.to_owned(), version, dependencies, settings };
        if problems.is_empty() { Ok(manifest) } else { Err(problems) }
    }
}
