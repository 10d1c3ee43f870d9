//! The files in a pack's `data/`, and what they hold.

use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::memo::Memo;
use super::sheet::Sheet;
use super::text::read_data;
use crate::message::Problem;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Sheet,
    Json,
    Toml,
}

impl Format {
    pub fn of(path: &str) -> Option<Format> {
        match path.rsplit_once('.')?.1.to_lowercase().as_str() {
            "csv" | "tsv" => Some(Format::Sheet),
            "json" => Some(Format::Json),
            "toml" => Some(Format::Toml),
            _ => None,
        }
    }
}

/// One that cannot be read is a problem only for a script that asks for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DataFile {
    pub fingerprint: i64,
    text: Result<Arc<str>, String>,
}

impl PartialEq for DataFile {
    fn eq(&self, other: &DataFile) -> bool {
        self.fingerprint == other.fingerprint
    }
}

/// A file that was written more lately could be written again without its times changing.
const SETTLED: Duration = Duration::from_secs(2);

/// It changes whenever the file does. None for a file that is too new to be sure of that.
fn stamp(path: &Path) -> Option<i64> {
    let metadata = path.metadata().ok()?;
    let modified = metadata.modified().ok()?;
    let changed = entry_changed(&metadata)?;
    let is_settled = modified.max(changed).elapsed().is_ok_and(|age| age > SETTLED);
    is_settled.then(|| fingerprint((path, metadata.len(), modified, changed)))
}

/// Copying can keep the time of a file's content, but not this one.
fn entry_changed(metadata: &Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let (seconds, nanoseconds) =
            (metadata.ctime().try_into(), metadata.ctime_nsec().try_into());
        SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds.ok()?, nanoseconds.ok()?))
    }
    #[cfg(not(unix))]
    metadata.created().ok()
}

pub fn fingerprint(value: impl Hash) -> i64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish().cast_signed()
}

impl DataFile {
    /// A problem calls the file `name`.
    pub(super) fn read(path: &Path, name: &str) -> Self {
        static READ: Memo<DataFile> = Memo::new();
        let stamp = stamp(path);
        if let Some(known) = stamp.and_then(|stamp| READ.recall(name, || stamp)) {
            return DataFile::clone(&known);
        }
        let file = DataFile::new(read_data(path, name).map(Arc::from));
        if let (Some(stamp), Ok(_)) = (stamp, &file.text) {
            READ.keep(name, stamp, file.clone());
        }
        file
    }

    pub(super) fn new(text: Result<Arc<str>, Problem>) -> Self {
        let text = text.map_err(|problem| problem.to_string());
        DataFile { fingerprint: fingerprint(&text), text }
    }

    /// None if it could not be read.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref().ok()
    }

    /// An error names the file.
    pub(super) fn shared_text(&self) -> Result<&Arc<str>, &String> {
        self.text.as_ref()
    }

    pub(super) fn size(&self) -> usize {
        self.text.as_ref().map_or(0, |text| text.len())
    }

    /// What it holds, and for a sheet the number of each row.
    pub(super) fn parse(&self, path: &str) -> Result<(Json, Json), String> {
        let text = self.text.as_ref()?;
        let parsed = match Format::of(path) {
            Some(Format::Sheet) => return rows(path, text).map_err(|problem| problem.to_string()),
            Some(Format::Toml) => toml::from_str(text)
                .map(|table| from_toml(toml::Value::Table(table)))
                .map_err(|error| Problem::in_toml(path, text, &error)),
            _ => serde_json::from_str(text)
                .map_err(|error| Problem::new(path, Some(error.line()), error.to_string())),
        };
        parsed.map(|value| (value, Json::Null)).map_err(|problem| problem.to_string())
    }
}

fn rows(path: &str, text: &str) -> Result<(Json, Json), Problem> {
    let (Sheet { rows, .. }, faults) = Sheet::read(text);
    match faults.first() {
        Some(fault) => Err(Problem::at_offset(path, text, fault.offset, &fault.cause)),
        None => Ok((
            rows.iter().map(|row| row.to_json()).collect(),
            rows.iter().map(|row| row.number).collect(),
        )),
    }
}

/// A date becomes its text.
fn from_toml(value: toml::Value) -> Json {
    match value {
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(list) => list.into_iter().map(from_toml).collect(),
        toml::Value::Table(table) => {
            table.into_iter().map(|(key, value)| (key, from_toml(value))).collect()
        }
        plain => serde_json::json!(plain),
    }
}
