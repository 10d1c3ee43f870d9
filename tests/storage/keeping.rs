//! What outlasts a restart beside a table's records: its undo, and its users' vaults.

use super::*;

on_both!(undo_outlasts_a_restart, a_vault_follows_its_user_until_they_are_erased);

fn undo_outlasts_a_restart(stored: &Stored) {
    stored.project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    stored.project.verb("undo", "", "ctx:reply(game.undo() or 'nothing')");
    stored.play().ok("/add Al\n/apply frostbite Al damage=3\n/damage 5 Al\n/delete Al");
    let mut play = stored.play();
    assert_eq!(play.ok("/undo").text(), "delete\n");
    assert_eq!((play.hp("Al"), play.effects("Al").len()), (95, 1));
    assert_eq!(play.ok(":restart\n/undo").text(), "damage\n");
    play.ok(&"/damage 1 Al\n".repeat(25));
    assert_eq!(stored.sql("SELECT count(*) FROM undoable"), ["20"]);
    play.quit();
    stored.sql("UPDATE undoable SET records = '?' WHERE id = (SELECT min(id) FROM undoable)");
    assert_eq!(stored.play().ok("/undo").text(), "nothing\n");
    assert_eq!(stored.sql("SELECT count(*) FROM undoable"), ["0"]);
}

fn a_vault_follows_its_user_until_they_are_erased(stored: &Stored) {
    stored.project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    let args = "vault = true, args = { { name = 'name', type = 'text' } },";
    stored.project.verb("note", args, "ctx:keep(args.name, { n = 1 }) assert(args.name ~= 'bad')");
    stored.project.verb(
        "notes",
        "vault = true,",
        "ctx:reply('[{all}]', { all = ctx:kept_names() })",
    );
    stored.project.verb("peek", "", "ctx:call('notes')");
    let mut play = stored.play();
    play.ok("p1> /note b\np1> /note a\np2> /note c");
    assert!(!play.send("p1> /note bad").is_ok());
    play.quit();
    stored.sql("UPDATE realms SET chat = 'elsewhere'");
    let mut play = stored.play();
    assert_eq!(play.ok("p1> /peek").text(), "[a, b]\n");
    play.ok("/erase p1\n:press Erase");
    assert_eq!(stored.sql("SELECT user_id, name, value FROM vaults"), [r#"p2|frost:c|{"n":1}"#]);
}
