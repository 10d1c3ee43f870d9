//! A file as people really save it reads like a clean one.

use crate::support::*;

#[test]
fn byte_order_marks_and_line_ends_change_nothing() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let project = Project::new();
        project.write(FROSTBITE, format!("-- Cold\n{}", frostbite(2, "icon = '🥶',")));
        project.write(
            "it.scenario",
            "# Cold\n/add Zoë\n/apply frostbite zoe\n:wait 5m\nsays 🥶 Frostbite: -2 HP\n",
        );
        for file in ["config.toml", "scripts/frost/pack.toml", FROSTBITE, "it.scenario"] {
            project.write(file, encode(&project.read(file)));
        }
        let (status, report) = project.run(&["test", "it.scenario"]);
        assert_eq!(status, 0, "{report}");
        project.write(FROSTBITE, encode(&frostbite(2, "oops = 1,")));
        assert_contains(&project.run(&["check"]).1, "frostbite.lua:6: unknown key");
    }
}

#[test]
fn a_file_that_cannot_be_read_as_a_script_names_the_cause() {
    let project = Project::new();
    for (content, cause) in [
        (b"return {\nname = 'Gel\xe9' }".to_vec(), "frostbite.lua:2: this line is not UTF-8"),
        (vec![b' '; 2 << 20], "larger than the limit of 1024 KiB"),
        (b"\x06\x03\x00bytecode".to_vec(), "frostbite.lua:1:"),
        (format!("return {}", "{".repeat(100_000)).into(), "frostbite.lua:1:"),
        (format!("return {{ name = 1{} }}", "+1".repeat(200_000)).into(), "frostbite.lua:1:"),
    ] {
        project.write(FROSTBITE, content);
        let (status, report) = project.run(&["check"]);
        assert_eq!(status, 1);
        assert_contains(&report, cause);
    }
}

#[test]
fn a_pack_may_have_as_many_files_as_the_limit_says() {
    let project = Project::new();
    // The manifest and one effect are there already.
    for number in 2..5_000 {
        project.write(&format!("scripts/frost/lib/part{}/f{number}.lua", number % 7), "return 1");
    }
    for args in [&["check"][..], &["pack", "build", "frost"]] {
        let (status, report) = project.run(args);
        assert_eq!(status, 0, "{report}");
    }
    project.write("scripts/frost/lib/one_more.lua", "return 1");
    assert_contains(&project.run(&["check"]).1, "5000 files");
}
