//! Databases as owners really have them: behind TLS or a pooler, or unfit for a host.

use std::os::unix::fs::{FileExt, PermissionsExt};
use std::process::{Child, Command, Stdio};

use super::*;

on_both!(a_read_only_database_ends_the_host_with_its_cause);

/// Starts a host and ends it, and has `doctor` look too. With a cause, both must fail and name it.
#[track_caller]
fn expect(project: &Project, url: &str, environment: &[(&str, &Path)], cause: Option<&str>) {
    for subcommand in ["play", "doctor"] {
        let mut command = project.command();
        command.args([subcommand, "--db", url]).env("HOME", project.path("")).stdin(Stdio::null());
        let output = command.envs(environment.iter().copied()).output().unwrap();
        let text = printed(&output);
        assert_eq!(
            output.status.code(),
            Some(cause.is_some().into()),
            "{subcommand} {url}: {text}"
        );
        assert_contains(&text, cause.unwrap_or_default());
    }
}

fn a_read_only_database_ends_the_host_with_its_cause(stored: &Stored) {
    stored.play().quit();
    if stored.server.is_some() {
        stored.sql("ALTER DATABASE postgres SET default_transaction_read_only = on");
    } else {
        // Permissions do not stop root, and this byte of the header does: it names a future format.
        let file = std::fs::File::options().write(true).open(stored.project.path("boonbane.db"));
        file.unwrap().write_at(&[3], 18).unwrap();
    }
    let (status, text) = stored.run(&["play"]);
    assert_eq!(status, 1, "{text}");
    assert_contains(&text, "it is read-only");
}

#[test]
fn a_limit_on_file_size_ends_the_host_with_its_cause_wherever_in_its_start_it_strikes() {
    let project = Project::new();
    project.write("scripts/frost/lib/long.lua", format!("-- {}\nreturn 1", "x".repeat(1_000_000)));
    for blocks in [0, 8, 100, 1_800] {
        let script = format!("ulimit -f {blocks}; exec \"$0\" play --db sqlite://{blocks}.db");
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_boonbane")]).current_dir(project.path(""));
        let output = command.stdin(Stdio::null()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{blocks}: {output:?}");
        assert_contains(&printed(&output), "ulimit -f");
    }
}

#[test]
fn sqlite_s_files_are_private_and_keep_no_byte_of_an_erased_player() {
    let stored = Stored::sqlite();
    let mut play = stored.play();
    play.ok("mallory> /start Shadowfax\n/damage 5 Shadowfax");
    let files = ["boonbane.db", "boonbane.db-wal"].map(|name| stored.project.path(name));
    let has_name = |file| std::fs::read(file).unwrap().windows(9).any(|it| it == b"Shadowfax");
    assert!(files.iter().any(has_name));
    play.ok("/erase mallory confirm yes");
    assert!(!files.iter().any(has_name));
    let modes = files.each_ref().map(|file| file.metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes, [0o600; 2]);

    std::fs::set_permissions(&files[0], PermissionsExt::from_mode(0o644)).unwrap();
    assert_contains(&stored.run(&["doctor"]).1, "chmod 600");
}

#[test]
fn postgres_is_refused_in_another_encoding_without_a_schema_or_for_a_mere_guest() {
    let Some(stored) = Stored::postgres() else { return };
    stored.sql("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
    stored.sql("CREATE USER guest");
    stored.sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    for (url, cause) in [
        (stored.url.replace("/postgres?", "/latin?"), "its encoding is LATIN1"),
        (format!("{}&options=-csearch_path%3Dnone", stored.url), "names no schema"),
        (stored.url.replace("boonbane:", "guest:"), "own the database"),
        (stored.url.replace("/postgres?", "/none?"), "Make it with: createdb"),
    ] {
        expect(&stored.project, &url, &[], Some(cause));
    }
    for subcommand in ["play", "doctor"] {
        let url = format!("{}&ssl_mode=verify-full", stored.url);
        let (_, text) = stored.project.run(&[subcommand, "--db", &url]);
        assert_contains(
            &text,
            "\"ssl_mode\" in the database's URL has no effect. Did you mean ssl",
        );
    }
}

#[test]
fn a_secret_in_the_wrong_place_is_not_repeated() {
    let project = Project::new();
    for (config, cause) in [
        ("[telegram]\ntoken = '1:sEcReT'", "belongs in the environment"),
        ("database_url = 'postgres://u:sEcReT@127.0.0.1'", "database_url"),
        ("database = 'postgres://u:sEcReT@127.0.0.1", "config.toml:1"),
        ("database = 'postgres://127.0.0.1:0/sEcReT@127.0.0.1/game'", "percent-encode"),
        ("database = 'postgres://u:a@127.0.0.1:0/sEcReT#b@127.0.0.1'", "percent-encode"),
        ("admins = ['@rook']\n[worlds.w]\npacks = ['core']", "the admin \"@rook\" is nobody"),
    ] {
        project.write("config.toml", config);
        let (status, text) = project.run(&["doctor"]);
        assert_contains(&text, cause);
        assert!(status == 1 && !text.contains("sEcReT"), "{text}");
    }
}

#[test]
fn a_server_with_a_private_root_is_checked_as_libpq_checks_it() {
    let (Some(mut stored), Some(openssl)) = (Stored::postgres(), installed("openssl")) else {
        return;
    };
    let server = stored.server.as_ref().unwrap();
    let certify = |name: &str, more: &str| {
        let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        let args =
            format!("req -x509 {key} -subj /CN={name} -keyout {name}.key -out {name}.crt {more}");
        let made = server.command(&openssl).args(args.split_whitespace()).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        server.path(&format!("{name}.crt"))
    };
    let (root, wrong) = (certify("root", ""), certify("wrong", ""));
    let leaf = "-addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost";
    certify("data/server", &format!("-CA root.crt -CAkey root.key -subj /CN=localhost {leaf}"));
    stored.sql("ALTER SYSTEM SET ssl = on");
    let server = stored.server.as_mut().unwrap();
    server.crash();
    assert!(server.resume());

    let url =
        |host, query: &str| format!("postgres://boonbane@{host}:{}/postgres?{query}", server.port);
    let with = |mode, file: &Path| format!("sslmode={mode}&sslrootcert={}", file.display());
    let (untrusted, project) = (Some("its certificate is not trusted"), &stored.project);
    for (host, query, cause) in [
        ("localhost", with("verify-full", &root), None),
        ("127.0.0.1", with("require", &root), None),
        ("127.0.0.1", "sslmode=require".into(), None),
        ("127.0.0.1", with("verify-full", &root), untrusted),
        ("localhost", with("require", &wrong), untrusted),
        ("localhost", "sslmode=verify-full".into(), untrusted),
        ("localhost", with("require", Path::new("no.crt")), Some("there is no no.crt")),
    ] {
        expect(project, &url(host, &query), &[], cause);
    }
    let (system, require) =
        (url("localhost", "sslrootcert=system"), url("localhost", "sslmode=require"));
    expect(project, &system, &[("SSL_CERT_FILE", &root)], None);
    expect(project, &system, &[("SSL_CERT_FILE", &wrong)], untrusted);
    expect(project, &require, &[("PGSSLROOTCERT", &wrong)], untrusted);
    project.write(".postgresql/root.crt", std::fs::read(&wrong).unwrap());
    expect(project, &require, &[], untrusted);
}

struct Pooler(Child);

impl Drop for Pooler {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn pgbouncer_serves_a_host_by_session_and_is_refused_by_transaction() {
    let (Some(stored), Some(program)) = (Stored::postgres(), installed("pgbouncer")) else {
        return;
    };
    let (server, port) = (stored.server.as_ref().unwrap(), free_port());
    let real = format!("host=127.0.0.1 port={} dbname=postgres user=boonbane", server.port);
    let config = format!(
        "[databases]\nsession = {real}\ntransaction = {real} pool_mode=transaction\n[pgbouncer]\n\
         listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    );
    std::fs::write(server.path("pooler.ini"), config).unwrap();
    let _pooler =
        Pooler(server.command(program).arg("pooler.ini").stderr(Stdio::null()).spawn().unwrap());
    eventually("the pooler", |_| {
        std::net::TcpStream::connect(("127.0.0.1", port)).map_err(|it| it.to_string())
    });
    let url = |pool| format!("postgres://boonbane@127.0.0.1:{port}/{pool}");

    expect(&stored.project, &url("transaction"), &[], Some("set pool_mode = session"));
    let mut play = Play::start(&stored.project, &["--db", &url("session")]);
    play.ok("/add Al\n/damage 5 Al");
    assert_contains(&stored.project.run(&["play", "--db", &url("session")]).1, "another boonbane");
    drop(play);
    assert_eq!(Play::start(&stored.project, &["--db", &url("session")]).hp("Al"), 95);
}
