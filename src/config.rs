//! `config.toml`.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer, ValueDeserializer};

use crate::chat::{PLATFORMS, PlatformConfig};
use crate::host::Plan;
use crate::message::{Language, Problem, words};
use crate::rules::{Community, Origin, WorldSpec, read_text};
use crate::store::Database;
use crate::world::{Data, Duration, Millis, Value, WorldKind, Zone};

pub const DEFAULT_CYCLE: Millis = Millis(5 * Millis::MINUTE.0);

const DEFAULT_HTTP_PORT: u16 = 9464;
const DEFAULT_STUDIO_PORT: u16 = 9465;

#[derive(Clone)]
pub struct Config {
    pub path: PathBuf,
    pub scripts: PathBuf,
    /// Kept as it was read, since `--db` may stand in for one that is wrong.
    pub database: Result<Database, Problem>,
    pub admins: Vec<String>,
    /// Where to serve health and metrics, if anywhere.
    pub http: Option<SocketAddr>,
    pub studio: StudioConfig,
    pub worlds: IndexMap<String, WorldSpec>,
    platforms: BTreeMap<&'static str, WrittenPlatform>,
}

#[derive(Clone)]
pub struct StudioConfig {
    pub listen: SocketAddr,
    /// Where browsers reach it, if that is through a proxy.
    pub url: Option<url::Url>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    scripts: Option<PathBuf>,
    database: Option<Spanned<String>>,
    #[serde(default)]
    admins: Vec<String>,
    #[serde(default)]
    worlds: IndexMap<String, Spanned<WrittenWorld>>,
    #[serde(default)]
    community: WrittenCommunity,
    http: Option<WrittenHttp>,
    #[serde(default)]
    studio: WrittenStudio,
    #[serde(skip)]
    platforms: BTreeMap<&'static str, WrittenPlatform>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCommunity {
    contact: Option<String>,
    privacy: Option<String>,
    history: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenHttp {
    listen: Option<SocketAddr>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStudio {
    listen: Option<SocketAddr>,
    url: Option<Spanned<String>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPlatform {
    private: Option<String>,
    groups: Option<OneOrMore>,
    api_url: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "a world's name, or a list of them")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenWorld {
    #[serde(default)]
    kind: WorldKind,
    packs: Vec<Spanned<String>>,
    cycle: Option<Spanned<String>>,
    #[serde(default)]
    timezone: Zone,
    language: Option<Language>,
    #[serde(default)]
    settings: BTreeMap<String, BTreeMap<String, Spanned<toml::Value>>>,
}

impl Written {
    /// Each platform may have a table under its own name.
    fn parse(file: &str, source: &str) -> Result<Written, Problem> {
        let problem = |error| without_secrets(Problem::in_toml(file, source, &error));
        let (mut document, mut platforms) =
            (DeTable::parse(source).map_err(problem)?, BTreeMap::new());
        for name in PLATFORMS {
            if let Some(table) = document.get_mut().remove(name) {
                platforms.insert(
                    name,
                    WrittenPlatform::deserialize(ValueDeserializer::from(table))
                        .map_err(problem)?,
                );
            }
        }
        for key in document.get_ref().keys() {
            if let Some(near) = words::nearest(key.get_ref(), PLATFORMS) {
                let cause =
                    format!("unknown key {}. Did you mean {near}?", words::quote(key.get_ref()));
                return Err(without_secrets(Problem::at_offset(
                    file,
                    source,
                    key.span().start,
                    cause,
                )));
            }
        }
        Ok(Written {
            platforms,
            ..Written::deserialize(Deserializer::from(document)).map_err(problem)?
        })
    }
}

/// A wrong line is not repeated if it may hold a token or a password.
fn without_secrets(problem: Problem) -> Problem {
    let line = problem.excerpt.as_deref().unwrap_or_default().to_lowercase();
    if line.contains("token") {
        let cause = format!("{}. A bot's token belongs in the environment", problem.cause);
        Problem { excerpt: None, cause, ..problem }
    } else if line.contains("passw") || line.contains("://") {
        Problem { excerpt: None, ..problem }
    } else {
        problem
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Config, Problem> {
        let file = path.display().to_string();
        if !path.exists() {
            return Err(Problem::new(
                file,
                None,
                "there is no such file. Run `boonbane init` to make a game here, or give --config FILE",
            ));
        }
        let source = read_text(path, &file)?;
        let mut written = Written::parse(&file, &source)?;
        let at = |offset: usize, cause: &str| Problem::at_offset(&file, &source, offset, cause);
        let base = path.parent().unwrap_or(Path::new(""));
        let from_environment =
            std::env::var("DATABASE_URL").ok().filter(|url| !url.trim().is_empty());
        let database = match written.database {
            _ if let Some(url) = from_environment => Database::parse(url.trim(), Path::new(""))
                .map_err(|cause| Problem::new("DATABASE_URL", None, cause)),
            Some(url) => Database::parse(url.get_ref(), base)
                .map_err(|cause| Problem { excerpt: None, ..at(url.span().start, &cause) }),
            None => Ok(Database::Sqlite(base.join("boonbane.db"))),
        };
        let community = written.community.read(at)?;
        // "The first world" is the first in the file.
        written.worlds.sort_by(|_, a, _, b| a.span().start.cmp(&b.span().start));
        let worlds = written
            .worlds
            .into_iter()
            .map(|(name, world)| Ok((name, world.into_inner().into_spec(&file, &community, at)?)));
        Ok(Config {
            path: path.to_owned(),
            scripts: base.join(written.scripts.unwrap_or_else(|| "scripts".into())),
            database,
            admins: written.admins,
            http: written
                .http
                .map(|http| http.listen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_HTTP_PORT).into())),
            studio: written.studio.read(at)?,
            platforms: written.platforms,
            worlds: worlds.collect::<Result<_, Problem>>()?,
        })
    }

    /// The world of this name, or else the first.
    pub fn world(&self, name: Option<&str>) -> Result<(&String, &WorldSpec), Problem> {
        let (found, cause) = match name {
            Some(name) => {
                let hint = words::hint(name, self.worlds.keys());
                (
                    self.worlds.get_key_value(name),
                    format!("there is no world {}.{hint}", words::quote(name)),
                )
            }
            None => (
                self.worlds.first(),
                "there is no world: add [worlds.NAME] with packs = [\"core\"]".into(),
            ),
        };
        found.ok_or_else(|| Problem::new(self.path.display().to_string(), None, cause))
    }

    /// Without a table of its own, a bot serves the first shared world
    /// and every world of tables.
    pub fn platform(&self, name: &'static str) -> Result<PlatformConfig, Problem> {
        let problem = |cause: String| {
            Problem::new(self.path.display().to_string(), None, format!("[{name}]: {cause}"))
        };
        let of_kind = |kind| {
            self.worlds
                .iter()
                .filter(move |(_, world)| world.kind == kind)
                .map(|(name, _)| name.clone())
        };

        let WrittenPlatform { private, groups, api_url } =
            self.platforms.get(name).cloned().unwrap_or_default();
        let (private, groups) = match (private, groups) {
            (None, None) => {
                (of_kind(WorldKind::Shared).next(), of_kind(WorldKind::Tables).collect())
            }
            (private, Some(OneOrMore::One(name))) => (private, vec![name]),
            (private, Some(OneOrMore::More(names))) => (private, names),
            (private, None) => (private, Vec::new()),
        };
        let wanted = private.iter().map(|name| (name, WorldKind::Shared));
        let wanted: Vec<_> =
            wanted.chain(groups.iter().map(|name| (name, WorldKind::Tables))).collect();
        for (name, kind) in &wanted {
            if self.world(Some(name)).map_err(|unknown| problem(unknown.cause))?.1.kind != *kind {
                return Err(problem(format!(
                    "the world {name} must have kind = \"{}\" to be served there",
                    kind.name()
                )));
            }
        }
        if wanted.is_empty() {
            return Err(problem("there is no world to serve".into()));
        }
        let api_url = api_url.map(|text| {
            bare_origin(&text).ok_or_else(|| {
                problem("api_url must be a bare origin, such as http://127.0.0.1:8081".into())
            })
        });
        Ok(PlatformConfig { name, private, groups, api_url: api_url.transpose()?, studio: None })
    }

    /// The file is read again at each reload, so that packs, settings and the cycle can change.
    pub fn plan(&self, world: Option<&str>) -> Result<Plan, Problem> {
        let (name, path) = (self.world(world)?.0.clone(), self.path.clone());
        Ok(Plan {
            name: name.clone(),
            roots: vec![self.scripts.clone()],
            spec_file: Some(path.clone()),
            spec: Arc::new(move || Ok(Config::read(&path)?.world(Some(&name))?.1.clone())),
        })
    }
}

fn bare_origin(text: &str) -> Option<url::Url> {
    let url = url::Url::parse(text).ok();
    url.filter(|url| url.scheme().starts_with("http") && url.path() == "/" && url.query().is_none())
}

impl WrittenStudio {
    fn read(self, at: impl Fn(usize, &str) -> Problem) -> Result<StudioConfig, Problem> {
        let url = self.url.map(|text| {
            let cause = "url must be a bare origin, such as https://studio.example.org";
            bare_origin(text.get_ref()).ok_or_else(|| at(text.span().start, cause))
        });
        let listen = self.listen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_STUDIO_PORT).into());
        Ok(StudioConfig { listen, url: url.transpose()? })
    }
}

impl WrittenCommunity {
    fn read(self, at: impl Fn(usize, &str) -> Problem) -> Result<Community, Problem> {
        let history = self.history.map(|text| {
            Duration::parse_clock(text.get_ref())
                .map_err(|cause| at(text.span().start, &format!("history: {cause}")))
        });
        let [contact, privacy] = [self.contact, self.privacy]
            .map(|text| Some(text?.trim().to_owned()).filter(|text| !text.is_empty()));
        let history = history.transpose()?.unwrap_or(Community::default().history);
        Ok(Community { contact, privacy, history })
    }
}

impl WrittenWorld {
    fn into_spec(
        self,
        file: &str,
        community: &Community,
        at: impl Fn(usize, &str) -> Problem,
    ) -> Result<WorldSpec, Problem> {
        let cycle = match (self.kind, &self.cycle) {
            (WorldKind::Tables, Some(cycle))
                if Duration::parse_clock(cycle.get_ref()) != Ok(Millis::ROUND) =>
            {
                return Err(at(
                    cycle.span().start,
                    "a table's cycle is always one round of 6s: remove this line",
                ));
            }
            (WorldKind::Tables, _) => Millis::ROUND,
            (WorldKind::Shared, Some(cycle)) => Duration::parse_clock(cycle.get_ref())
                .map_err(|cause| at(cycle.span().start, &format!("cycle: {cause}")))?,
            (WorldKind::Shared, None) => DEFAULT_CYCLE,
        };
        let mut origin = Origin { file: file.to_owned(), lines: BTreeMap::new() };
        let mut note_line = |about: &str, offset| {
            origin.lines.extend(at(offset, "").line.map(|line| (about.to_owned(), line)))
        };
        let mut packs = Vec::new();
        for pack in self.packs {
            note_line(pack.get_ref(), pack.span().start);
            if packs.contains(pack.get_ref()) {
                return Err(at(
                    pack.span().start,
                    &format!("the pack {} is listed twice", pack.get_ref()),
                ));
            }
            packs.push(pack.into_inner());
        }
        let mut settings = Data::default();
        for (pack, name, value) in self
            .settings
            .iter()
            .flat_map(|(pack, own)| own.iter().map(move |(name, value)| (pack, name, value)))
        {
            let (id, offset) = (format!("{pack}:{name}"), value.span().start);
            note_line(&id, offset);
            let value: Value = value
                .get_ref()
                .clone()
                .try_into()
                .map_err(|_| at(offset, "a setting is a number, text, or true or false"))?;
            settings.set(&id, Some(value));
        }
        let (kind, timezone, community) = (self.kind, self.timezone, community.clone());
        let language = self.language;
        Ok(WorldSpec { kind, packs, cycle, timezone, language, settings, community, origin })
    }
}
