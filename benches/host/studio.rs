//! The studio's pages among a million characters, and what an open one costs the cycle.

use std::io::{BufRead, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::program::Playing;
use crate::report::{figure, median, ratio};
use crate::rig::{RUNS, Rig, Server};

const PAGES: [&str; 13] = [
    "",
    "/characters",
    "/characters?q=C5",
    "/reports",
    "/rules",
    "/rules/graph",
    "/edit",
    "/edit/file?path=load/effects/burn.lua",
    "/edit/settings",
    "/edit/review",
    "/edit/versions",
    "/playground",
    "/simulate",
];

struct Visitor {
    address: String,
    cookie: String,
}

impl Visitor {
    fn ask(&self, path: &str) -> TcpStream {
        let (mut stream, Visitor { address, cookie }) =
            (TcpStream::connect(&self.address).unwrap(), self);
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {address}\r\nCookie: {cookie}\r\n\r\n")
            .unwrap();
        stream
    }

    fn read(&self, path: &str) -> String {
        let mut answer = String::new();
        self.ask(path).read_to_string(&mut answer).unwrap();
        answer
    }

    fn time(&self, page: &str) -> Duration {
        let start = Instant::now();
        assert!(self.read(&format!("/worlds/bench{page}")).starts_with("HTTP/1.0 200"), "{page}");
        start.elapsed()
    }
}

fn between<'a>(text: &'a str, start: &str, end: char) -> &'a str {
    text.split_once(start).unwrap().1.split(end).next().unwrap()
}

/// A host of so many characters with its studio, in which somebody has signed in.
async fn visited(server: Server<'_>, characters: usize) -> (TempDir, Playing, Visitor) {
    let (folder, url) = Rig::loaded(server, characters, 0).await.stop().await;
    let config = folder.path().join("config.toml");
    let text = std::fs::read_to_string(&config).unwrap() + "\n[studio]\nlisten = '127.0.0.1:0'";
    std::fs::write(config, text).unwrap();
    let mut host = Playing::start(folder.path(), &url, &["--studio"]);
    let link = host.send(":studio");
    let mut visitor =
        Visitor { address: between(&link, "http://", '/').into(), cookie: String::new() };
    let signed_in = visitor.read(&format!("/sign-in/{}", between(&link, "/sign-in/", '"')));
    visitor.cookie = between(&signed_in, "set-cookie: ", ';').into();
    (folder, host, visitor)
}

fn cycle(host: &mut Playing) -> Duration {
    let start = Instant::now();
    host.send(":wait 5m");
    start.elapsed()
}

pub async fn pages(server: Server<'_>) {
    let (_folder, mut host, visitor) = visited(server, 1_000_000).await;
    let first = visitor.read("/worlds/bench/characters");
    let character = format!("/characters/{}", between(&first, "/characters/", '"'));
    let pages = Vec::from_iter(PAGES.into_iter().chain([&*character]));
    let slowest = || pages.iter().map(|page| (visitor.time(page), page)).max().unwrap();
    figure("the slowest page at its first use", format!("{:.1?}", slowest()));
    figure(
        "the slowest page",
        format!("{:.1?}", median(Vec::from_iter((0..RUNS).map(|_| slowest().0)))),
    );
    let worst = std::thread::scope(|scope| {
        let cycling = scope.spawn(|| cycle(&mut host));
        std::iter::from_fn(|| (!cycling.is_finished()).then(slowest)).max().unwrap()
    });
    figure("the slowest page during a cycle", format!("{worst:.1?}"));
    host.stop();
}

/// One cycle differs from the next by a quarter, so it takes many short ones to see a few percent.
pub async fn cost(server: Server<'_>) {
    const CHARACTERS: usize = 100_000;
    const CYCLES: u32 = 150;
    let (folder, url) = Rig::loaded(server, CHARACTERS, 0).await.stop().await;
    let mut plain = Playing::start(folder.path(), &url, &[]);
    plain.send(":show C1");
    let (_folder, mut host, visitor) = visited(server, CHARACTERS).await;
    let stream = std::io::BufReader::new(visitor.ask("/worlds/bench/live"));
    let updates = std::thread::spawn(|| {
        stream.lines().map_while(Result::ok).filter(|it| it == "event: update").count()
    });
    let (mut without, mut with) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..CYCLES {
        without += cycle(&mut plain);
        with += cycle(&mut host);
    }
    ratio("cycle with the world's page open / without a studio", with / CYCLES, without / CYCLES);
    [plain, host].into_iter().for_each(Playing::stop);
    assert!(updates.join().unwrap() > RUNS);
}
