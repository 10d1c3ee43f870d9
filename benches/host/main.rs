//! `cargo bench` takes the measures of `docs/performance.md`, on both databases. Words after `--`
//! choose among them, as in `cargo bench -- sqlite cycle`.

mod baselines;
#[cfg(feature = "discord")]
mod capacity;
mod load;
#[path = "../../tests/support/postgres.rs"]
mod postgres;
mod program;
mod report;
mod rig;
mod studio;
mod tables;
mod wasteland;
mod workbench;

// The tests use more of the stand-in than this does.
#[cfg(feature = "discord")]
#[allow(dead_code)]
#[path = "../../tests/discord"]
mod discord {
    mod events;
    mod gateway;
    mod rules;
    pub mod stand_in;
}
#[cfg(feature = "discord")]
#[path = "../../tests/support/loopback.rs"]
mod support;

use postgres::Postgres;

/// The program's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DATABASES: [&str; 2] = ["sqlite", "postgres"];
const MEASURES: [&str; 16] = [
    "wasteland",
    "crowd",
    "famine",
    "smiting",
    "cycle",
    "commands",
    "idle",
    "million",
    "growth",
    "tables",
    "cold",
    "fairness",
    "capacity",
    "studio",
    "sim",
    "bestiary",
];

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
                "wasteland" => wasteland::cycle(server).await,
                "crowd" => wasteland::crowd(server).await,
                "famine" => wasteland::famine(server).await,
                "smiting" => wasteland::smiting(server).await,
                "cycle" => load::cycle(server).await,
                "commands" => load::commands(server).await,
                "idle" => load::idle(server).await,
                "million" => load::million(server).await,
                "growth" => load::growth(server).await,
                "studio" => {
                    studio::pages(server).await;
                    studio::cost(server).await;
                }
                "tables" => tables::in_play(server).await,
                "cold" => tables::cold(server).await,
                "fairness" => tables::fairness(server).await,
                "sim" | "bestiary" if server.is_some() => {}
                "sim" => workbench::simulation(),
                "bestiary" => workbench::bestiary(),
                #[cfg(feature = "discord")]
                "capacity" => capacity::discord(server).await,
                _ => report::figure(measure, "left out: it needs the feature discord"),
            }
        }
    }
}
