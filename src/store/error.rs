//! What can go wrong with a database, in words for its owner.

use std::io::ErrorKind;

use sqlx::migrate::MigrateError;
use sqlx::sqlite::SqliteError;

use super::borrowed;

pub const MEND_FILES: &str =
    "Let this user write to its folder, and to each file that starts with its name";
pub const MEND_OWNER: &str = "This user must own the database and its tables: see createdb -O";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("it does not answer")]
    Silent(#[from] tokio::time::error::Elapsed),
    #[error("another boonbane is using it; stop that one first")]
    InUse,
    #[error("another boonbane has taken it over")]
    Replaced,
    #[error("it holds no game")]
    Missing,
    #[error("it belongs to another program")]
    Foreign,
    #[error("it was written by a newer version of boonbane")]
    TooNew,
    #[error("it is damaged, and was left as it is: {0}")]
    Damaged(String),
    /// The cause, and how to mend it.
    #[error("it is read-only ({0}). {1}")]
    ReadOnly(String, &'static str),
    #[error(
        "it cannot grow ({0}). Make room on its disk, or lift a limit on file size (ulimit -f)"
    )]
    NoRoom(String),
    /// With how to mend it.
    #[error("{0}")]
    Unfit(String),
    #[error("it cannot be migrated: {0}")]
    Migration(MigrateError),
    #[error("{0}")]
    Io(std::io::Error),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        match &error {
            sqlx::Error::ColumnDecode { .. } | sqlx::Error::ColumnNotFound(_) => {
                Self::Damaged(error.to_string())
            }
            sqlx::Error::Io(cause) if borrowed::is_damage(cause) => {
                Self::Damaged(cause.to_string())
            }
            _ => told_by_the_database(&error).unwrap_or(Self::Sql(error)),
        }
    }
}

fn told_by_the_database(error: &sqlx::Error) -> Option<StoreError> {
    let cause = error.as_database_error()?;
    let code = cause.code()?;
    let kind: fn(String) -> StoreError = match cause.try_downcast_ref::<SqliteError>() {
        // A corrupt file, and one that is no database. Then a full disk, and a write or a growth
        // of the log's index that fails. Then one that does not open. The low byte is a code's family.
        Some(_) => match code.parse::<u32>().ok()? {
            11 | 26 => StoreError::Damaged,
            13 | 778 | 4874 => StoreError::NoRoom,
            14 => |cause| StoreError::Unfit(format!("{cause}. {MEND_FILES}")),
            code if code & 0xff == 8 => |cause| StoreError::ReadOnly(cause, MEND_FILES),
            _ => return None,
        },
        // Corrupt data, and a missing table or column.
        None => match &*code {
            "XX001" | "XX002" | "42P01" | "42703" => StoreError::Damaged,
            "53100" => StoreError::NoRoom,
            "25006" => |cause| StoreError::ReadOnly(cause, "Connect to the primary"),
            "42501" => |cause| StoreError::ReadOnly(cause, MEND_OWNER),
            "28P01" => {
                |cause| StoreError::Unfit(format!("{cause}. Give it in the URL, or in PGPASSWORD"))
            }
            "3D000" => {
                |cause| StoreError::Unfit(format!("{cause}. Make it with: createdb -O USER NAME"))
            }
            _ => return None,
        },
    };
    Some(kind(cause.message().to_owned()))
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        let cause = match &error {
            MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => Some(cause),
            _ => None,
        };
        let told = cause.and_then(told_by_the_database);
        told.filter(Self::is_unwritable).unwrap_or(Self::Migration(error))
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                Self::ReadOnly(error.to_string(), MEND_FILES)
            }
            ErrorKind::StorageFull | ErrorKind::FileTooLarge => Self::NoRoom(error.to_string()),
            _ => Self::Io(error),
        }
    }
}

impl StoreError {
    pub fn is_unwritable(&self) -> bool {
        matches!(self, Self::ReadOnly(..) | Self::NoRoom(_))
    }

    /// Whether the server cannot be reached, or is starting or stopping.
    pub fn is_outage(&self) -> bool {
        match self {
            Self::Silent(_) | Self::Sql(sqlx::Error::Io(_)) => true,
            Self::Sql(sqlx::Error::Database(cause)) => {
                cause.code().is_some_and(|code| code.starts_with("57P"))
            }
            _ => false,
        }
    }
}
