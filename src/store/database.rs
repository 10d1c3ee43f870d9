use std::fmt;
use std::path::{Path, PathBuf};

use url::Url;

use crate::message::words;

/// Those after a PostgreSQL URL's `?` that sqlx reads.
const KEYS: &str = "sslmode sslrootcert sslcert sslkey host hostaddr port dbname user password \
    application_name options ssl-mode ssl-root-cert ssl-ca ssl-cert ssl-key statement-cache-capacity";

/// Not `Debug`, since a URL may hold a password.
#[derive(Clone, PartialEq)]
pub enum Database {
    /// Lasts as long as its `Store`.
    Memory,
    Sqlite(PathBuf),
    Postgres(Url),
}

impl Database {
    /// A relative path starts from `base`. No error repeats the URL.
    pub fn parse(url: &str, base: &Path) -> Result<Self, String> {
        let path = url.strip_prefix("sqlite://").or_else(|| url.strip_prefix("sqlite:"));
        match (url, path.map(|path| path.split_once('?').map_or(path, |(path, _)| path))) {
            ("memory", _) | (_, Some(":memory:")) => Ok(Database::Memory),
            (_, Some(path)) if !path.is_empty() => Ok(Database::Sqlite(base.join(path))),
            _ if url.starts_with("postgres://") || url.starts_with("postgresql://") => {
                match Url::parse(url) {
                    Ok(url) if !has_stray_password(&url) => Ok(Database::Postgres(url)),
                    read => Err(format!(
                        "the PostgreSQL URL cannot be read: {}. If its password has a /, ? or #, \
                         percent-encode that, or give the password in PGPASSWORD",
                        read.map_or_else(
                            |cause| cause.to_string(),
                            |_| "an @ is out of place".into()
                        )
                    )),
                }
            }
            _ => Err("a database is sqlite://FILE, postgres://USER@HOST/NAME or memory".into()),
        }
    }

    /// A key with a slip in it is passed over, even `sslmode`.
    pub fn warning(&self) -> Option<String> {
        let Database::Postgres(url) = self else { return None };
        let is_known = |key: &str| KEYS.split(' ').any(|it| key.split('[').next() == Some(it));
        let (key, _) = url.query_pairs().find(|(key, _)| !is_known(key))?;
        let hint = words::hint(&key, KEYS.split(' '));
        Some(format!("{} in the database's URL has no effect.{hint}", words::quote(&key)))
    }
}

/// Whether a character of the password has ended the host's part too soon, so that the rest would show.
fn has_stray_password(url: &Url) -> bool {
    let is_in_a_key = url.query_pairs().any(|(key, _)| key.contains('@'));
    let is_in_the_path = url.path().split_once('@').is_some_and(|(_, rest)| rest.contains('/'));
    is_in_a_key || is_in_the_path || url.fragment().is_some_and(|it| it.contains('@'))
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Database::Memory => f.write_str("memory"),
            Database::Sqlite(path) => path.display().fmt(f),
            Database::Postgres(url) => {
                write!(f, "postgres://{}", url.host_str().unwrap_or_default())?;
                url.port().map_or(Ok(()), |port| write!(f, ":{port}"))?;
                f.write_str(url.path())
            }
        }
    }
}
