//! Whatever a player was told has happened stays happened, on SQLite and on PostgreSQL.

mod cold_tables;
mod community;
mod erasure;
mod failures;
mod formats;
mod keeping;
mod kills;
mod metrics;
mod setups;
mod simulation;
#[cfg(feature = "telegram")]
mod standby;
mod suite;
mod transfer;

use std::path::Path;

use boonbane::internals::*;
use sqlx::Connection;
use tokio::runtime::Runtime;

use crate::support::*;

/// Makes two tests of each function, which takes a `Stored`.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test(&$crate::storage::Stored::sqlite()) })*
        }

        mod postgres {
            $(#[test] fn $test() { $crate::storage::Stored::postgres().iter().for_each(super::$test) })*
        }
    };
}
use on_both;

/// A project and its database.
struct Stored {
    project: Project,
    url: String,
    runtime: Runtime,
    server: Option<Postgres>,
}

impl Stored {
    fn sqlite() -> Self {
        let project = Project::new();
        let url = format!("sqlite://{}", project.path("boonbane.db").display());
        Stored { project, url, runtime: Runtime::new().unwrap(), server: None }
    }

    fn postgres() -> Option<Self> {
        let server = Postgres::start(false)?;
        Some(Stored { url: server.url(), server: Some(server), ..Stored::sqlite() })
    }

    fn database(&self) -> Database {
        Database::parse(&self.url, Path::new("")).unwrap()
    }

    fn play(&self) -> Play {
        Play::start(&self.project, &["--clock", "virtual", "--seed", "1", "--db", &self.url])
    }

    fn run(&self, args: &[&str]) -> (i32, String) {
        self.project.run(&[args, &["--db", &self.url]].concat())
    }

    /// Runs SQL as an operator would, and returns each row with `|` between its columns.
    fn sql(&self, sql: &str) -> Vec<String> {
        let show = |(_, cell): (&str, Cell)| match cell {
            Cell::Integer(number) => number.map(|number| number.to_string()).unwrap_or_default(),
            Cell::Text(text) => text.unwrap_or_default(),
        };
        let rows = self.with_link(async |link| link.all(sql, []).await.unwrap());
        rows.iter()
            .map(|row| row.cells().unwrap().into_iter().map(show).collect::<Vec<_>>().join("|"))
            .collect()
    }

    fn with_link<T>(&self, work: impl AsyncFnOnce(&mut Link) -> T) -> T {
        self.runtime.block_on(async {
            let mut link = match self.url.starts_with("postgres") {
                true => Link::Postgres(sqlx::PgConnection::connect(&self.url).await.unwrap()),
                false => Link::Sqlite(
                    sqlx::SqliteConnection::connect(&format!("{}?mode=rwc", self.url))
                        .await
                        .unwrap(),
                ),
            };
            let done = work(&mut link).await;
            link.close().await.unwrap();
            done
        })
    }

    /// Every row of every table that the database has, the host's own bookkeeping aside.
    fn dump(&self) -> Vec<String> {
        let tables = self.sql(match self.server {
            Some(_) => "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'",
            None => {
                "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
            }
        });
        let tables =
            tables.iter().filter(|table| !["host", "_sqlx_migrations"].contains(&table.as_str()));
        let rows_of = |table| {
            self.sql(&format!("SELECT * FROM {table}"))
                .into_iter()
                .map(move |row| format!("{table}: {row}"))
        };
        let mut rows: Vec<String> = tables.flat_map(rows_of).collect();
        rows.sort();
        rows
    }
}
