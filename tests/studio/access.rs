//! Who gets in, and what is refused.

use std::io::{BufRead, Read};
use std::time::Duration;

use boonbane::internals::{Medium, Sender, Sessions};

use super::*;

/// Each route of a world, read from the router, so that none can be added without these checks.
fn routes(method: &str) -> Vec<String> {
    let source = std::fs::read_to_string(repository().join("src/studio/pages/mod.rs")).unwrap();
    let of_a_world =
        source.split_once("    Router::new()\n        .route(\"/\", get(entrance").unwrap().0;
    let lines = of_a_world.lines().filter(|line| line.contains(&format!("{method}(")));
    let paths = lines.filter_map(|line| line.split('"').nth(1));
    let routes = Vec::from_iter(
        paths.map(|path| format!("{WORLD}{}", path.trim_end_matches('/').replace("{id}", "4"))),
    );
    assert!(routes.len() > 10, "{routes:?}");
    routes
}

#[test]
fn it_is_off_unless_asked_for() {
    let project = Project::new();
    project.add_to_config("[studio]\nlisten = '127.0.0.1:0'");
    let mut play = project.play();
    assert_contains(&play.send(":studio").text(), "The studio is off");
    assert!(!play.log().contains("sign-in"));
}

#[test]
fn a_wrong_url_or_a_taken_port_is_named() {
    let (project, taken) = (Project::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    project.add_to_config(&format!("[studio]\nlisten = '{}'", taken.local_addr().unwrap()));
    assert_contains(&project.run(&["play", "--studio"]).1, "[studio]: cannot listen on 127.0.0.1:");
    project.add_to_config("url = 'https://example.org/studio'");
    assert_contains(
        &project.run(&["play", "--studio"]).1,
        "config.toml:5: url must be a bare origin",
    );
}

#[test]
fn a_link_works_once_and_sets_a_cookie_that_scripts_cannot_read() {
    let mut studio = Studio::start();
    let (stranger, link) = Browser::at(&studio.play.ok(":studio").text());
    assert_eq!(stranger.send("HEAD", &link, "").header("set-cookie"), None);
    let opened = stranger.send("GET", &link, "");
    assert_contains(opened.header("set-cookie").unwrap(), "; HttpOnly; SameSite=Lax; Path=/");
    for (method, link) in [("GET", &*link), ("POST", &link), ("GET", "/sign-in/0")] {
        let again = stranger.send(method, link, "").says("has been used");
        assert_eq!((again.status, again.header("set-cookie")), (401, None));
    }
}

#[tokio::test(start_paused = true)]
async fn links_and_sessions_lapse() {
    let (sessions, sender) =
        (Sessions::default(), Sender { user: "a".into(), name: "a".into(), is_admin: true });
    let [early, late] = [(); 2].map(|()| sessions.invite(&sender, Medium::Chat));
    tokio::time::advance(Duration::from_mins(9)).await;
    let cookie = sessions.sign_in(&early).unwrap().1;
    tokio::time::advance(Duration::from_mins(2)).await;
    assert!(sessions.sign_in(&late).is_none() && sessions.find(cookie.reveal()).is_some());
    tokio::time::advance(Duration::from_hours(12)).await;
    assert!(sessions.find(cookie.reveal()).is_none());
}

#[test]
fn every_route_checks_the_session_the_token_and_the_host() {
    let Studio { browser, play: _play, project: _project } = Studio::start();
    let name = browser.cookie.split_once('=').unwrap().0;
    let strangers = ["".into(), format!("{name}="), format!("{name}={}", browser.csrf)];
    let token = format!("csrf={}", browser.csrf);
    for (method, path) in ["get", "post"]
        .into_iter()
        .flat_map(|it| routes(it).into_iter().map(move |path| (it, path)))
    {
        let status = |browser: &Browser, body: &str| {
            browser.send(&method.to_uppercase(), &path, body).status
        };
        for cookie in strangers.clone() {
            assert_eq!(status(&Browser { cookie, ..browser.clone() }, &token), 401, "{path}");
        }
        for host in ["evil.example", "127.0.0.1.evil.example", ""] {
            assert_eq!(
                status(&Browser { host: host.into(), ..browser.clone() }, &token),
                403,
                "{path}"
            );
        }
        for body in
            ["", "csrf=", &token[..token.len() - 1]].into_iter().filter(|_| method == "post")
        {
            assert_eq!(status(&browser, body), 403, "{path}");
        }
    }
    assert_eq!(browser.send("POST", "/sign-out", "").status, 403);
    assert_eq!(Browser { host: "localhost:8000".into(), ..browser.clone() }.get(WORLD).status, 200);
    for page in [browser.get(WORLD), browser.get("/nowhere"), browser.get("/assets/studio.js")] {
        assert!(
            page.header("content-security-policy")
                .unwrap()
                .starts_with("default-src 'none'; script-src 'self';")
        );
    }
    assert_eq!(browser.get("/assets/..%2Flayout.html").status, 404);
}

#[test]
fn behind_a_proxy_it_answers_to_its_url_and_the_cookie_needs_tls() {
    let (project, port) =
        (Project::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    project.add_to_config(&format!("[studio]\nlisten = '{port}'\nurl = 'https://studio.example'"));
    let mut play = Play::start(&project, &["--studio"]);
    let text = play.ok(":studio").text();
    assert_contains(&text, "https://studio.example/sign-in/");
    let (browser, link) = Browser::at(&text);
    let opened = Browser { address: port.to_string(), ..browser }.send("GET", &link, "");
    assert_contains(opened.header("set-cookie").unwrap(), "; Secure");
}

#[test]
fn signing_out_ends_the_session_and_its_stream() {
    let studio = Studio::start();
    let mut stream = studio.browser.open("GET", &format!("{WORLD}/live"), "");
    assert!(stream.by_ref().lines().any(|line| line.unwrap() == "event: update"));
    assert_eq!(studio.browser.post("/sign-out", &[]).status, 401);
    stream.read_to_string(&mut String::new()).unwrap();
}

#[test]
fn streams_are_bounded_and_unread_ones_hold_up_nothing() {
    let mut studio = Studio::start();
    let open = || {
        let (mut stream, mut status) =
            (studio.browser.open("GET", &format!("{WORLD}/live"), ""), String::new());
        stream.read_line(&mut status).unwrap();
        (status, stream)
    };
    let streams = Vec::from_iter((0..32).map(|_| open()));
    assert!(streams.iter().all(|(status, _)| status.contains("200")));
    assert_contains(&open().0, "503");
    // More than the host queues for any client.
    (0..1_100).for_each(|_| _ = studio.play.ok("/roll 1d6"));
    drop(streams);
    eventually("a free stream", |_| {
        Some(open().0).filter(|it| it.contains("200")).ok_or(String::new())
    });
}

#[test]
fn an_edit_reaches_only_the_files_of_packs() {
    let studio = Studio::start();
    let mut paths = vec![
        "../config.toml",
        "frost/../../config.toml",
        "/etc/x.lua",
        "frost//x.lua",
        "frost\\..\\..\\x.lua",
        "frost/.hidden.lua",
        "frost/run.sh",
        "x.lua",
        "other/effects/x.lua",
        "frost/x\0.lua",
    ];
    studio.project.write("outside/secret.lua", "return 'secret'");
    #[cfg(unix)]
    for (target, link) in [
        ("outside", "out"),
        ("outside/secret.lua", "secret.json"),
        ("outside/new.lua", "broken.json"),
    ] {
        std::os::unix::fs::symlink(
            studio.project.path(target),
            studio.project.path(&format!("scripts/frost/{link}")),
        )
        .unwrap();
    }
    paths.extend(
        ["frost/out/secret.lua", "frost/out/new.lua", "frost/secret.json", "frost/broken.json"]
            .iter()
            .filter(|_| cfg!(unix)),
    );
    for path in paths {
        let query =
            url::form_urlencoded::Serializer::new(String::new()).append_pair("path", path).finish();
        let fields = [("path", path), ("base", "0"), ("text", "x"), ("scenario", path)];
        let pages = [
            studio.get(&format!("/edit/file?{query}")),
            studio.get(&format!("/edit/sheet?{query}")),
            studio.post("/edit/file", &fields),
            studio.post("/edit/check", &fields),
            studio.post("/simulate", &fields),
        ];
        assert!(
            pages
                .iter()
                .all(|page| matches!(page.status, 400 | 404) && !page.html.contains("return")),
            "{path}"
        );
    }
    studio.get("/edit/review").says("Your draft is empty");
    studio.draft(FILE, &"x".repeat((1 << 20) + 1)).says("A file has at most 1024 KiB");
}

#[test]
fn what_players_type_stays_text() {
    let mut studio = Studio::start();
    studio.play.ok(
        "a> /start <i>A\"&'\nb> /start B\nb> /report <i>A <script>x</script>\n/apply frostbite all",
    );
    studio.play.ok(":lua game.record('died', { what = '<script>y</script>' })");
    studio.post("/playground/open", &[("table", "")]);
    let played = studio
        .post("/playground", &[("user", "p1"), ("line", "/say <script>z</script>")])
        .says("<script>z");
    let pages = [
        studio.get("").says("<script>y"),
        studio.get("/characters?q=%22%3E%3Cscript%3E"),
        studio
            .browser
            .get(&studio.get("/characters").link("&lt;i&gt;A&quot;&amp;&#x27;").unwrap())
            .says("<i>A\"&'"),
        studio.get("/reports").says("<script>x"),
        played,
    ];
    assert!(
        pages.iter().all(|page| !page.html.contains("<script>") && !page.html.contains("<i>A"))
    );
}
