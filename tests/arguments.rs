//! Reading a command's line, where a scenario of `tests/packs` would need a pack of its own.

use crate::support::*;

fn echo(args: &str) -> Project {
    let project = Project::new();
    project.verb(
        "echo",
        &format!("args = {{ {args} }},"),
        "ctx:reply('{it}', { it = tostring(args) })",
    );
    project
}

#[test]
fn a_flag_is_a_bare_word_that_does_not_cut_into_a_text() {
    echo("{ name = 'what', type = 'text' }, { name = 'who', type = 'character' }, { name = 'loud', type = 'flag' }")
        .passes(
            "/add Al\n/echo hi Al LOUD\nsays { loud = true, what = \"hi\", who = Al }
            /echo loud hi Al\nsays { what = \"loud hi\", who = Al }
            /help echo\nsays /echo WHAT WHO [loud]",
        );
}

#[test]
fn dice_end_where_the_names_begin() {
    echo("{ name = 'amount', type = 'dice', min = 0, choices = { 'fire', 'cold iron' } }, { name = 'who', type = 'character' }")
        .passes(
            "/add Imp 1\n/add Fire Elemental\n/echo 5 Imp 1\nsays amount = 5,
            /echo 2d6 + 3 Imp 1\nsays amount = \"2d6 + 3\", who = Imp 1
            /echo 2d6 Fire plus 3 cold iron Fire Elemental
            says amount = \"2d6 [fire] plus 3 [cold iron]\", who = Fire Elemental
            /echo 1d0 Imp 1\nrefused sides\n/echo -1 Imp 1\nrefused at least 0\n/echo lots Imp 1\nrefused must be a number or dice",
        );
}

#[test]
fn two_arguments_share_a_keyword_and_an_unknown_option_brings_the_usage() {
    echo(
        "{ name = 'who', type = 'character' }, { name = 'ally', type = 'character', keyword = 'with', optional = true },
        { name = 'luck', type = 'choice', choices = { 'luck' }, keyword = 'with', optional = true }",
    )
    .passes(
        "/add Al\n/add Bo\n/echo Al with luck with Bo\nsays { ally = Bo, luck = \"luck\", who = Al }
        /echo Al -5\nrefused I do not know what to do with \"-5\". Use /echo WHO
        /echo Al quietly\nrefused Use /echo WHO",
    );
}

#[test]
fn what_a_pack_gains_gives_way_to_the_packs_built_on_it() {
    let project = echo("{ name = 'n', type = 'integer' }");
    project.set_world("packs = ['core', 'frost', 'more']");
    project.write(
        "scripts/frost/pack.toml",
        "gives_way = true\n".to_owned() + &project.read("scripts/frost/pack.toml"),
    );
    project.add_pack("more", "frost = '1'");
    project.write("scripts/more/effects/frostbite.lua", "return { name = 'Frostbite' }");
    project.write("scripts/more/effects/model.lua", "return { name = 'Model', hidden = true }");
    project.write("scripts/more/effects/fro.lua", "return { name = 'Frozen', gives_way = true }");
    let extension = "return { extends = 'echo', args = { { name = 'n', type = 'text' } } }";
    project.write("scripts/more/commands/echoed.lua", extension);
    let mut play = project.play();
    assert_eq!(play.ok("/add Al\n/apply frostbite Al\n/echo five").text(), "{ n = \"five\" }\n");
    assert_eq!(play.effects("Al"), ["more:frostbite"]);
    assert!(!play.send("/apply model Al").is_ok());
    project.delete("scripts/more/effects/frostbite.lua");
    assert_contains(&play.ok(":reload\n/apply fr Al").text(), "Frostbite");
    assert_contains(&play.ok("/apply froz Al").text(), "Frozen");
}

#[test]
fn a_reply_can_go_ahead_of_what_hooks_have_said() {
    let project = Project::new();
    project.verb(
        "order",
        "",
        "ctx:reply('a') local at = game.mark() ctx:reply('c', {}, { at = game.mark() }) ctx:reply('b', {}, { at = at })",
    );
    assert_eq!(project.play().ok("/order").text(), "a\nb\nc\n");
}

#[test]
fn a_paste_is_long_and_has_many_lines_in_a_pipe_an_answer_and_a_scenario() {
    let project = echo("{ name = 'text', type = 'text' }");
    project.paste_verb();
    let long = "word ".repeat(1_000);
    project.passes(&format!(
        "/count loud a\n| loud b\n| {long}\nsays 3 lines, loud\n/echo {long}\nrefused too long
        /count {}\nrefused too long",
        long.repeat(5)
    ));
    project.write("lines.txt", "/count a\r\nb\r\n10\r\n/count\n:as gm\nc\nd\n/count e\n");
    let input = std::fs::File::open(project.path("lines.txt")).unwrap();
    let output = project.command().args(["play", "--json"]).stdin(input).output().unwrap();
    let answers = String::from_utf8(output.stdout).unwrap();
    let answers = Vec::from_iter(answers.lines().map(|it| Answer(it.parse().unwrap())));
    assert_eq!(answers.last().unwrap().0["line"], 8);
    let texts = [0, 1, 2, 5, 6, 7].map(|line| answers[line].text());
    assert_eq!(texts, ["3 lines\n", "", "", "2 lines\n", "", "1 lines\n"]);
}

#[test]
fn a_paste_that_starts_on_a_later_line_says_so_and_keeps_all_its_words() {
    echo("{ name = 'name', type = 'name', optional = true }, { name = 'text', type = 'paste' }")
        .passes(
            r#"/echo Bob
        | Dire Wolf
        says name = "Bob"
        never text = "Dire
        /echo
        | Dire Wolf
        never name =
        /echo Bob Dire
        | Wolf
        says name = "Bob", text = "Dire"#,
        );
}

#[test]
fn a_wrong_name_in_a_list_is_not_blamed_on_the_amount() {
    Project::new()
        .passes("/add Al\n/add Bo\n/damage 5 Orc, Al, Bo\nrefused Nobody here is called \"Orc\"");
}
