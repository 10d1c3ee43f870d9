//! Whether a host could run on a database. It changes no data, and disturbs none that does.

use std::path::Path;

use sqlx::postgres::PgSslMode;
use url::Url;

use super::error::{MEND_FILES, MEND_OWNER};
use super::schema::{self, Format};
use super::{Database, StoreError, postgres, session};

pub struct Checkup {
    pub format: Format,
    /// What works, and is unwise.
    pub advice: Option<String>,
}

pub async fn examine(database: &Database) -> Result<Checkup, StoreError> {
    match database {
        Database::Memory => {
            let advice = Some("all is lost when the host stops. Name a file or a server".into());
            Ok(Checkup { format: Format::Empty, advice })
        }
        Database::Sqlite(path) => examine_file(&std::path::absolute(path)?).await,
        Database::Postgres(url) => examine_server(url).await,
    }
}

async fn examine_file(path: &Path) -> Result<Checkup, StoreError> {
    path.ancestors()
        .skip(1)
        .find(|folder| folder.exists())
        .map(tempfile::tempfile_in)
        .transpose()?;
    if !path.exists() {
        return Ok(Checkup { format: Format::Empty, advice: None });
    }
    for ending in ["", "-wal", "-shm", ".lock"] {
        let file = format!("{}{ending}", path.display());
        match std::fs::File::options().append(true).open(&file) {
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
                return Err(StoreError::ReadOnly(format!("{file}: {cause}"), MEND_FILES));
            }
            _ => {}
        }
    }
    let (link, format) = session::checked_file(path, u64::MAX).await?;
    link.close().await?;
    let advice = is_readable_by_all(&path.metadata()?).then(|| {
        format!("every user of this machine can read it. Run: chmod 600 {}*", path.display())
    });
    Ok(Checkup { format, advice })
}

fn is_readable_by_all(metadata: &std::fs::Metadata) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::MetadataExt::mode(metadata) & 0o004 != 0,
        _ => false,
    }
}

async fn examine_server(url: &Url) -> Result<Checkup, StoreError> {
    const MAY_CREATE: &str = "SELECT has_schema_privilege(current_schema(), 'CREATE')::text";
    let (options, mut link) = (postgres::options(url)?, postgres::connect(url).await?);
    postgres::check(url, &mut link).await?;
    let format = schema::format_of(&mut link).await?;
    if format != Format::Current && postgres::ask(&mut link, MAY_CREATE).await? != "true" {
        return Err(StoreError::ReadOnly("this user may create no tables".into(), MEND_OWNER));
    }
    link.close().await?;
    let is_local = options.get_socket().is_some()
        || options.get_host().starts_with('/')
        || ["localhost", "127.0.0.1", "[::1]"].contains(&options.get_host());
    let advice = (!is_local && !matches!(options.get_ssl_mode(), PgSslMode::VerifyFull))
        .then(|| "the server is not verified. Across a network, add ?sslmode=verify-full".into());
    Ok(Checkup { format, advice })
}
