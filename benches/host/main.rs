//! `cargo bench` takes the measures of `docs/performance.md`, on both databases. Words after `--`
//! choose among them, as in `cargo bench -- sqlite cycle`.

mod baselines;
mod measures;
#[path = "../../tests/support/postgres.rs"]
mod postgres;
mod report;
mod rig;

use postgres::Postgres;

/// The program's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DATABASES: [&str; 2] = ["sqlite", "postgres"];
const MEASURES: [&str; 8] =
    ["cycle", "commands", "tables", "idle", "million", "growth", "wasteland", "crowd"];

/// Those that were named, or all if none was.
fn chosen<const N: usize>(names: [&'static str; N]) -> Vec<&'static str> {
    let named: Vec<_> =
        names.into_iter().filter(|name| std::env::args().any(|word| word == *name)).collect();
    if named.is_empty() { names.to_vec() } else { named }
}

#[tokio::main]
async fn main() {
    // `cargo test --benches` runs this too, unoptimised.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    for database in chosen(DATABASES) {
        println!("{database}");
        for measure in chosen(MEASURES) {
            // A server for each, so that none pays for the checkpoints of the one before.
            let server = (database == "postgres").then(|| Postgres::start(true));
            let server = match &server {
                Some(None) => break,
                started => started.as_ref().and_then(Option::as_ref),
            };
            match measure {
                "cycle" => measures::cycle(server).await,
                "commands" => measures::commands(server).await,
                "tables" => measures::tables(server).await,
                "idle" => measures::idle(server).await,
                "million" => measures::million(server).await,
                "growth" => measures::growth(server).await,
                "wasteland" => measures::wasteland(server).await,
                _ => measures::crowd(server).await,
            }
        }
    }
}
