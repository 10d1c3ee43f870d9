//! The studio's pages among a million characters, and what an open one costs the cycle.

use std::io::{BufRead, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::program::Playing;
use crate::report::{figure, median, ratio};
use crate::rig::{RUNS, Rig, Server};

const CHARACTERS: usize = 1_000_000;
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

pub async fn million(server: Server<'_>) {
    let (plain, open) = (
        Rig::loaded(server, CHARACTERS, 0).await.stop().await,
        Rig::loaded(server, CHARACTERS, 0).await.stop().await,
    );
    let config = open.0.path().join("config.toml");
    let text = std::fs::read_to_string(&config).unwrap() + "\n[studio]\nlisten = '127.0.0.1:0'";
    std::fs::write(config, text).unwrap();
    let mut plain_host = Playing::start(plain.0.path(), &plain.1, &[]);
    let mut host = Playing::start(open.0.path(), &open.1, &["--studio"]);
    plain_host.send(":show C1");
    let link = host.send(":studio");
    let mut visitor =
        Visitor { address: between(&link, "http://", '/').into(), cookie: String::new() };
    let signed_in = visitor.read(&format!("/sign-in/{}", between(&link, "/sign-in/", '"')));
    visitor.cookie = between(&signed_in, "set-cookie: ", ';').into();
    let first = visitor.read("/worlds/bench/characters");
    let character = format!("/characters/{}", between(&first, "/characters/", '"'));
    let pages = Vec::from_iter(PAGES.into_iter().chain([&*character]));
    let slowest = || pages.iter().map(|page| (visitor.time(page), page)).max().unwrap();
    figure("the slowest page at its first use", format!("{:.1?}", slowest()));
    figure(
        "the slowest page",
        format!("{:.1?}", median(Vec::from_iter((0..RUNS).map(|_| slowest().0)))),
    );

    let stream = std::io::BufReader::new(visitor.ask("/worlds/bench/live"));
    let updates = std::thread::spawn(|| {
        stream.lines().map_while(Result::ok).filter(|it| it == "event: update").count()
    });
    let cycle = |host: &mut Playing| {
        let start = Instant::now();
        host.send(":wait 5m");
        start.elapsed()
    };
    let (without, with): (Vec<_>, Vec<_>) =
        (0..2 * RUNS).map(|_| (cycle(&mut plain_host), cycle(&mut host))).unzip();
    ratio("cycle with the world's page open / without a studio", median(with), median(without));
    let worst = std::thread::scope(|scope| {
        let cycling = scope.spawn(|| cycle(&mut host));
        std::iter::from_fn(|| (!cycling.is_finished()).then(slowest)).max().unwrap()
    });
    figure("the slowest page during a cycle", format!("{worst:.1?}"));
    [plain_host, host].into_iter().for_each(Playing::stop);
    assert!(updates.join().unwrap() > RUNS);
}
