//! `docs/cookbook.md` is made of the cookbook's own files.

use super::*;

const PACK: &str = "scripts/cookbook";

/// A scenario's title, its sentences and its files, which its first three lines give.
fn recipes() -> Vec<(String, [String; 3])> {
    let folder = std::fs::read_dir(repository().join(PACK).join("tests")).unwrap();
    let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let recipe = |name: String| {
        let source = read(&format!("{PACK}/tests/{name}"));
        let mut lines = source.lines().map(|line| line.strip_prefix("# ").unwrap().to_owned());
        (name, std::array::from_fn(|_| lines.next().unwrap()))
    };
    BTreeSet::from_iter(names).into_iter().map(recipe).collect()
}

fn files_of(line: &str) -> impl Iterator<Item = &str> {
    line.strip_prefix("files: ").unwrap().split(", ")
}

#[test]
fn the_page_is_generated_from_the_pack() {
    let mut page = format!(
        "# Cookbook\n\n<!-- Generated from {PACK} by `UPDATE_DOCS=1 cargo test docs`. -->\n\n\
        Mechanics that games often want, each as a file to copy and a scenario that plays it. \
        [Effects](effects.md) explains the keys.\nTo try them, run \
        `boonbane pack add {PACK} --world kitchen` and then `boonbane play --world kitchen`.\n"
    );
    for (scenario, [title, about, files]) in recipes() {
        page += &format!("\n## {title}\n\n{about} [Its scenario](../{PACK}/tests/{scenario}).\n");
        for file in files_of(&files) {
            page += &format!("\n```lua\n-- {file}\n{}```\n", read(&format!("{PACK}/{file}")));
        }
    }
    assert_generated("docs/cookbook.md", &page);
}

#[test]
fn every_file_is_in_a_recipe_and_under_thirty_lines() {
    let recipes = recipes();
    let shown: BTreeSet<_> = recipes.iter().flat_map(|(_, lines)| files_of(&lines[2])).collect();
    let folder = repository().join(PACK);
    for entry in walkdir::WalkDir::new(&folder).into_iter().flatten() {
        let file = entry.path().strip_prefix(&folder).unwrap().to_str().unwrap();
        if file.ends_with(".lua") && !file.contains("scaffolding") {
            assert!(shown.contains(file), "no recipe has {file}");
            assert!(read(&format!("{PACK}/{file}")).lines().count() < 30, "{file}");
        }
    }
}
