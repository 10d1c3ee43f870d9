//! `db export` and `db import`.

use super::*;

#[test]
fn a_game_moves_to_postgres_and_back_whole() {
    let (first, last) = (Stored::sqlite(), Stored::sqlite());
    let Some(middle) = Stored::postgres() else { return };
    formats::restore(&first, "sqlite-7");
    let whole = first.dump();
    for (from, to) in [(&first, &middle), (&middle, &last)] {
        let file = from.project.path("backup.db").display().to_string();
        assert_contains(
            &from.run(&["db", "export", &file]).1,
            &format!("Exported {} rows", whole.len()),
        );
        assert_eq!(to.run(&["db", "import", &file]).0, 0);
        assert_eq!(to.dump(), whole);
        assert_eq!(
            to.sql("SELECT last_notice FROM host"),
            first.sql("SELECT last_notice FROM host")
        );
    }
}

on_both!(a_backup_is_taken_beside_a_running_host_and_replaces_a_game_only_when_asked);

fn a_backup_is_taken_beside_a_running_host_and_replaces_a_game_only_when_asked(stored: &Stored) {
    let mut play = stored.play();
    play.ok("/add Al");
    assert_eq!(stored.run(&["db", "export", "backup.db"]).0, 0);
    play.ok("/damage 5 Al");
    assert_contains(&stored.run(&["db", "export", "backup.db"]).1, "Add --replace");
    assert_contains(&stored.run(&["db", "import", "backup.db", "--replace"]).1, "another boonbane");
    play.quit();
    assert_contains(&stored.run(&["db", "import", "backup.db"]).1, "holds a game already");

    let backup = std::fs::read(stored.project.path("backup.db")).unwrap();
    stored.project.write("cut.db", &backup[..backup.len() / 2]);
    assert_contains(&stored.run(&["db", "import", "cut.db", "--replace"]).1, "damaged");
    assert_eq!(stored.play().hp("Al"), 95);

    assert_eq!(stored.run(&["db", "import", "backup.db", "--replace"]).0, 0);
    assert_eq!(stored.play().hp("Al"), 100);
}

#[test]
fn an_older_file_is_imported_and_left_as_it_is() {
    let (old, new) = (Stored::sqlite(), Stored::sqlite());
    formats::restore(&old, "sqlite-1");
    let file = old.project.path("boonbane.db");
    let before = std::fs::read(&file).unwrap();
    assert_eq!(new.run(&["db", "import", file.to_str().unwrap()]).0, 0);
    assert!(std::fs::read(&file).unwrap() == before);
    // Opening it migrates it, as the import did its copy.
    old.runtime.block_on(async { Store::open(&old.database()).await?.close().await }).unwrap();
    assert_eq!(new.dump(), old.dump());
}
