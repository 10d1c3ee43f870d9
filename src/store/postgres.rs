//! Connecting to PostgreSQL, and the lock that lets one host at a time run its worlds.
//!
//! The lock belongs to the session that commits, so a host that has lost it has no way to write.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Weak;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgSslMode};
use sqlx::{ConnectOptions, Row};
use tokio::sync::Mutex;
use tokio::time::timeout;
use url::Url;

use super::StoreError;
use super::link::Link;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const SECOND_SESSION_TIMEOUT: Duration = Duration::from_secs(2);
const HEARTBEAT: Duration = Duration::from_secs(1);
const ROOT_KEYS: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];

/// Every write goes by key. Left to itself, the planner may scan a whole table for each slice.
/// A server that commits without waiting for its disk is overruled.
const SETTINGS: &str = "SET enable_seqscan = off; SET enable_hashjoin = off;
    SET enable_mergejoin = off; SET jit = off; SET client_min_messages = warning;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

/// The server ends a session that falls silent for this long, and its lock with it.
const TIME_OUTS: &str = "SET idle_session_timeout = '6s';
    SET idle_in_transaction_session_timeout = '6s'; SET tcp_user_timeout = '6s'";

/// One lock for each schema. The first number spells `boon`.
const TRY_LOCK: &str =
    "SELECT pg_try_advisory_lock(1651470190, hashtext(current_schema()))::int::bigint AS n";

pub async fn connect(url: &Url) -> Result<Link, StoreError> {
    let options = options(url)?;
    match timeout(CONNECT_TIMEOUT, options.connect()).await? {
        Ok(connection) => Ok(Link::Postgres(connection)),
        // rustls tells of a bad certificate in this way.
        Err(sqlx::Error::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {
            Err(StoreError::Unfit(format!(
                "its certificate is not trusted ({cause}). The URL needs the host name that is in it, \
                 and as sslrootcert=FILE the root that signed it. It must be X.509 v3, and no root itself"
            )))
        }
        Err(error) => Err(error.into()),
    }
}

/// Reads `sslmode` and `sslrootcert` as libpq does.
pub fn options(url: &Url) -> Result<PgConnectOptions, StoreError> {
    // PgBouncer refuses `extra_float_digits`, which only numbers that come as text need.
    let options = PgConnectOptions::from_url(url)?.extra_float_digits(None);
    let options = options.application_name("boonbane");
    let options = options.disable_statement_logging().statement_cache_capacity(300);
    let given = url.query_pairs().filter(|(key, _)| ROOT_KEYS.contains(&&**key)).last();
    let given = given.map(|(_, root)| root.into_owned()).or(std::env::var("PGSSLROOTCERT").ok());
    let mode = options.get_ssl_mode();
    if given.as_deref() == Some("system") {
        let roots = openssl_probe::probe().cert_file.map(std::fs::read).transpose()?;
        let options = options.ssl_root_cert_from_pem(roots.unwrap_or_default());
        return Ok(options.ssl_mode(PgSslMode::VerifyFull));
    }
    let usual = std::env::home_dir().map(|home| home.join(".postgresql/root.crt"));
    let options = match (given, usual.filter(|file| file.is_file())) {
        _ if matches!(mode, PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer) => {
            return Ok(options);
        }
        (None, None) => return Ok(options),
        (None, Some(usual)) => options.ssl_root_cert(usual),
        (Some(root), _) if root.contains("-----BEGIN") || Path::new(&root).is_file() => options,
        (Some(root), _) => {
            return Err(StoreError::Unfit(format!("sslrootcert: there is no {root}")));
        }
    };
    Ok(options.ssl_mode(if matches!(mode, PgSslMode::Require) {
        PgSslMode::VerifyCa
    } else {
        mode
    }))
}

/// Refuses a database where a host could not work, or two could at once.
pub async fn check(url: &Url, link: &mut Link) -> Result<(), StoreError> {
    let unfit = |cause: &str| Err(StoreError::Unfit(cause.to_owned()));
    if shares_sessions(url, link).await? {
        return unfit(
            "a pooler shares its sessions out, and the host's lock needs one of its own. \
             Connect directly, or set pool_mode = session",
        );
    }
    let encoding = ask(link, "SHOW server_encoding").await?;
    if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
        unfit(&format!(
            "its encoding is {encoding}, which cannot hold all text. \
             Make one with: createdb -E UTF8 -T template0 -O USER NAME"
        ))
    } else if ask(link, "SELECT coalesce(current_schema()::text, '')").await?.is_empty() {
        unfit("its search_path names no schema that this user may use. Create one, or grant USAGE")
    } else if ask(link, "SHOW transaction_read_only").await? == "on" {
        unfit("it is read-only. Connect to the primary, with default_transaction_read_only off")
    } else {
        Ok(())
    }
}

/// A transaction pooler gives two clients the same session, or one client different ones.
async fn shares_sessions(url: &Url, link: &mut Link) -> Result<bool, StoreError> {
    const SESSION: &str = "SELECT pg_backend_pid()::text";
    let own = ask(link, SESSION).await?;
    let other = async {
        let mut other = connect(url).await?;
        let session = ask(&mut other, SESSION).await;
        other.close().await.map_err(StoreError::from).and(session)
    };
    // There may be room for only one.
    let other = timeout(SECOND_SESSION_TIMEOUT, other).await.ok().and_then(Result::ok);
    Ok(other.as_ref() == Some(&own) || ask(link, SESSION).await? != own)
}

/// One value as text. It prepares no statement, which a shared session might have already.
pub async fn ask(link: &mut Link, sql: &'static str) -> Result<String, StoreError> {
    let Link::Postgres(connection) = link else { return Err(StoreError::Foreign) };
    let row = timeout(CONNECT_TIMEOUT, sqlx::raw_sql(sql).fetch_one(connection)).await??;
    Ok(row.try_get(0)?)
}

/// Returns whether this session now holds the lock.
pub async fn try_lock(link: &mut Link) -> Result<bool, StoreError> {
    link.run(TIME_OUTS).await?;
    let is_locked = link.integer(TRY_LOCK, []).await? == Some(1);
    if is_locked {
        link.run(SETTINGS).await?;
    }
    Ok(is_locked)
}

/// Shows the server that the host is alive, and drops a connection that no longer answers.
pub async fn keep_alive(shared: Weak<Mutex<Option<Link>>>) {
    loop {
        tokio::time::sleep(HEARTBEAT).await;
        let Some(shared) = shared.upgrade() else { return };
        if let Ok(mut link) = shared.try_lock()
            && let Some(open) = &mut *link
            && !matches!(timeout(CONNECT_TIMEOUT, open.ping()).await, Ok(Ok(())))
        {
            *link = None;
        }
    }
}
