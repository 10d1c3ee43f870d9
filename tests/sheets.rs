//! Definitions from sheets, lists and data.

use crate::support::*;

const WOUNDS: &str = "scripts/frost/effects/wounds.csv";

#[track_caller]
fn faults(project: &Project) -> String {
    let (status, report) = project.run(&["check"]);
    assert_eq!(status, 1, "{report}");
    report
}

#[test]
fn a_sheet_as_people_save_it_reads_like_a_clean_one() {
    let clean =
        "id,name,like,fields.damage,tags\ncut,Cut,frostbite,1.5,\"a, b\"\ngash,Gäsh,cut,1200,\n";
    let utf16 = clean.replace(',', "\t").replace("a\t b", "a, b");
    let utf16 = format!("\u{feff}{utf16}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        "id;name;like;fields.damage;tags\ncut;Cut;frostbite;1,5;a, b\ngash;Gäsh;cut;1.200;\n"
            .into(),
        format!(
            "Wounds, as of May,,,,\n,,,,\n{}\n\n,,,,\n",
            clean.replace("\ngash", "\n,,,,\ngash")
        ),
        clean.replace("id,name,like,fields.damage", "ID, Name ,Like,Fields.Damage"),
        clean.replace("1200", "\"1,200\"").replace("tags", "tags,# why").replace("b\"", "b\",x"),
        format!("sep=,\n{clean}"),
    ];
    let project = Project::new();
    for content in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        project.write(WOUNDS, content);
        project.passes(
            "/add Al\n/apply gash Al\nsays Gäsh\n/apply cut Al
            check Al: cut.damage = 1.5; gash.damage = 1200; gash.remaining = 5 ticks
            lua Al:effects()[1].definition.tags.b\n:wait 5m\ncheck Al: hp = -1101",
        );
    }
}

#[test]
fn a_wrong_cell_names_its_file_row_and_column() {
    let project = Project::new();
    project.write(
        WOUNDS,
        "Wounds\n\nid,name,like,Max_Stacks,colour\na,\"A\nA\",frostbit,,\nb,B,,many,\n\
        a,Twin,,,\n,Nameless,,,\nc,C,,,red,stray\nd,D,e\ne,E,d\n",
    );
    let report = faults(&project);
    for part in [
        "frost/effects/wounds.csv:4: row 4, column like: there is no effect \"frostbit\"",
        "row 5, column Max_Stacks: max_stacks must be",
        "row 6, column id: row 4 of frost/effects/wounds.csv has the id frost:a too",
        "row 7: the column id is empty",
        "row 3, column colour: unknown key \"colour\"",
        "row 8, column 6: \"stray\" is under no header",
        "in a circle",
    ] {
        assert_contains(&report, part);
    }
}

#[test]
fn a_sheet_without_ids_and_data_that_nobody_reads_do_not_stop_a_pack() {
    let project = Project::new();
    project.write(WOUNDS, b"name,damage\nGel\xe9,1\n");
    project.write("scripts/frost/data/broken.json", "{");
    let (status, report) = project.run(&["check"]);
    assert_eq!(status, 0, "{report}");
    assert_contains(&report, "warning: frost/effects/wounds.csv:1: this sheet has no column id");
}

fn with_beasts(hp: u32) -> Project {
    let project = Project::new();
    project.write("scripts/frost/data/beasts.json", format!(r#"[{{"id": "rat", "hp": {hp}}}]"#));
    project.write("scripts/frost/data/names.csv", "Beast;Name\nrat;Sewer Rat\n");
    project.write("scripts/frost/data/scale.toml", "hp = 2");
    project.write(
        "scripts/frost/creatures/beasts.lua",
        "local all, scale = {}, require('data/scale.toml')
        for n, beast in require('data/beasts.json') do
          local name = require('data/names.csv')[n].name
          all[n] = { id = beast.id, name = name, stats = { max_hp = beast.hp * scale.hp } }
        end
        return all",
    );
    project
}

#[test]
fn data_makes_definitions_reloads_live_and_is_stored_with_the_rules() {
    let (project, spawn) = (with_beasts(3), ":lua ctx.place:spawn({ creature = 'rat' }).hp");
    let mut play = project.play();
    assert_eq!(play.ok(spawn).text(), "6\n");
    project.write_whole("scripts/frost/data/beasts.json", r#"[{"id": "rat", "hp": 4}]"#);
    assert_contains(&play.next_unasked().text(), "Rules reloaded");
    assert_eq!(play.ok(spawn).text(), "8\n");
    play.quit();
    project.write("scripts/frost/data/beasts.json", "[\n{oops");
    assert_contains(&faults(&project), "frost/data/beasts.json:2: key must be a string");
    assert_eq!(project.play().ok(spawn).text(), "8\n");
}

#[test]
fn what_is_made_of_data_follows_each_edit_that_bears_on_it() {
    let project = with_beasts(3);
    project.write(
        "scripts/frost/data/armed.json",
        r#"[{"id": "thug", "name": "Thug", "items": {"club": 1}}]"#,
    );
    project.write("scripts/frost/creatures/armed.lua", "return require('data/armed.json')");
    project.write("scripts/frost/items/club.lua", "return { name = 'Club' }");
    let mut play = project.play();
    let mut after = |file: &str, source: &str, question: &str| {
        project.write_whole(&format!("scripts/frost/{file}.lua"), source);
        play.send(":reload").problems()
            + &play.ok(&format!(":lua ctx.place:spawn{question}")).text()
    };
    let (rat, heir) = ("({ creature = 'rat' }).hp", "({ creature = 'more' }).hp");
    let patch = "return { overrides = 'rat', stats = { max_hp = 9 } }";
    assert_eq!(after("creatures/more", patch, rat), "9\n");
    assert_eq!(after("creatures/more", &patch.replace('9', "7"), rat), "7\n");
    assert_eq!(after("creatures/more", "return false", rat), "6\n");
    assert_eq!(after("creatures/more", "return { like = 'rat' }", heir), "6\n");

    let weapon = "({ creature = 'thug' }):items()[1].definition.id";
    assert_contains(&after("items/club", "return { name = 'Cudgel' }", weapon), "frost:club");
    let renamed = "return { { id = 'bat', name = 'Bat', aliases = 'club' } }";
    assert_contains(&after("items/club", renamed, weapon), "frost:bat");
    assert_contains(&after("items/club", "return false", weapon), "there is no item \"club\"");
}

/// A file that has been still for two seconds is not read again until it changes.
#[cfg(unix)]
#[test]
fn data_that_is_replaced_by_a_copy_of_the_same_size_and_date_is_read_again() {
    let (project, spawn) = (with_beasts(3), ":lua ctx.place:spawn({ creature = 'rat' }).hp");
    let path = project.path("scripts/frost/data/beasts.json");
    let date = path.metadata().unwrap().modified().unwrap();
    let settle = || std::thread::sleep(std::time::Duration::from_millis(2_100));
    settle();
    let mut play = project.play();
    assert_eq!(play.ok(spawn).text(), "6\n");
    project.write("copy", r#"[{"id": "rat", "hp": 4}]"#);
    let copy = std::fs::File::options().write(true).open(project.path("copy")).unwrap();
    copy.set_modified(date).unwrap();
    std::fs::rename(project.path("copy"), path).unwrap();
    settle();
    assert_eq!(play.ok(&format!(":reload\n{spawn}")).text(), "8\n");
}

#[test]
fn sheets_and_data_are_shipped() {
    let (maker, taker) = (with_beasts(5), Project::new());
    maker.write(WOUNDS, "id,name,like\ncut,Cut,frostbite\n");
    let archive = maker.path("frost.tar.gz").display().to_string();
    assert_eq!(maker.run(&["pack", "build", "frost", "-o", &archive]).0, 0);
    assert_eq!(taker.run(&["pack", "add", &archive, "--force"]).0, 0);
    taker.passes(
        ":lua ctx.place:spawn({ creature = 'rat' }):apply('cut')\ncheck Sewer Rat: hp = 10; effects = cut",
    );
}

#[test]
fn data_is_read_at_load_and_within_its_limit() {
    let project = with_beasts(1);
    project.passes(":lua require('data/scale.toml')\nrefused data is read while files load");
    project.write("scripts/frost/lib/typo.lua", "return require('data/scales.toml')");
    project.write("scripts/frost/data/beasts.json", vec![b' '; (16 << 20) + 1]);
    let report = faults(&project);
    assert_contains(&report, "Did you mean data/scale.toml?");
    assert_contains(&report, "beasts.json: is larger than the limit");
}

#[test]
fn data_that_is_no_text_counts_towards_the_pack_s_limit() {
    let project = Project::new();
    let damaged = [vec![b' '; 11 << 20], vec![0xff]].concat();
    for name in ["a", "b", "c"] {
        project.write(&format!("scripts/frost/data/{name}.json"), &damaged);
    }
    project.write("scripts/frost/data/last.json", "[]");
    project.write("scripts/frost/creatures/all.lua", "return require('data/last.json')");
    assert_contains(&faults(&project), "is beyond the pack's 32 MiB of data");
}

#[test]
fn two_thousand_creatures_come_from_eight_megabytes() {
    let project = with_beasts(1);
    let traits = vec![serde_json::json!({"name": "Keen", "text": "x".repeat(70)}); 40];
    let beast = |n| serde_json::json!({"id": format!("b{n}"), "hp": n, "traits": traits});
    let json = serde_json::Value::from_iter((1..=2_100).map(beast)).to_string();
    assert!(json.len() > 8_000_000);
    project.write("scripts/frost/data/beasts.json", json);
    project.write("scripts/frost/data/names.csv", "name\n".to_owned() + &"Beast\n".repeat(2_100));
    assert_eq!(
        project.play().ok(":lua ctx.place:spawn({ creature = 'b2100' }).hp").text(),
        "4200\n"
    );
}

#[test]
fn a_number_that_nothing_else_settles_is_not_guessed() {
    let project = Project::new();
    project.write(WOUNDS, "id;name;fields.price\nx;X;1.200\ny;Y;950\n");
    assert_contains(&faults(&project), "row 2, column fields.price: 1.200 can be read in two ways");
}

#[test]
fn a_workbook_and_a_field_one_slip_from_its_model_s_are_warned_of() {
    let project = Project::new();
    project.write(WOUNDS, "id,like,fields.damge\ncut,frostbite,3\n");
    ["effects/wounds.xlsx", "items/all.xlsx"]
        .iter()
        .for_each(|it| project.write(&format!("scripts/frost/{it}"), "PK"));
    let report = project.run(&["check"]).1;
    assert_contains(&report, "frost:cut has the field damge, and its model has damage");
    assert_contains(&report, "frost/items/all.xlsx: this is not read");
    assert!(!report.contains("wounds.xlsx"), "{report}");
}

#[test]
fn a_folder_of_data_lists_its_files() {
    let project = with_beasts(1);
    project.write("scripts/frost/items/none.lua", "return #require('data/items/') > 0 and {}");
    project.passes(
        "/add Al\nlua table.concat(require('data/'), ' ') == 'data/beasts.json data/names.csv data/scale.toml'
        lua #require('data/none/') == 0",
    );
}
