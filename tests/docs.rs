//! The stubs, the reference and the tutorial cannot drift from the program.

use std::collections::BTreeSet;

use boonbane::internals::WorldKind;

use crate::support::*;

struct Class {
    name: String,
    parents: Vec<String>,
    /// The comment above it, which may start with a heading.
    preface: Vec<String>,
    /// Name, type and description.
    fields: Vec<[String; 3]>,
}

fn read(name: &str) -> String {
    std::fs::read_to_string(repository().join(name)).unwrap()
}

/// A type ends at the first space that is outside brackets and follows no `:` or `,`.
fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.char_indices().find(|&(at, c)| {
        depth += i32::from("({<".contains(c)) - i32::from(")}>".contains(c));
        c == ' ' && depth == 0 && !text[..at].ends_with([':', ','])
    });
    end.map_or((text, ""), |(at, _)| (&text[..at], &text[at + 1..]))
}

fn stub_classes() -> Vec<Class> {
    let (mut classes, mut preface) = (Vec::<Class>::new(), Vec::new());
    for line in read("types/boonbane.lua").lines() {
        if let Some(class) = line.strip_prefix("---@class ") {
            let (name, parents) = class.split_once(": ").unwrap_or((class, ""));
            let parents = parents.split_terminator(", ").map(String::from).collect();
            classes.push(Class {
                name: name.into(),
                parents,
                preface: std::mem::take(&mut preface),
                fields: Vec::new(),
            });
        } else if let Some(field) =
            line.strip_prefix("---@field ").filter(|field| !field.starts_with('['))
        {
            let (name, rest) = field.trim_start_matches("public ").split_once(' ').unwrap();
            let (kind, description) = split_type(rest);
            classes.last_mut().unwrap().fields.push([name, kind, description].map(String::from));
        } else if line.starts_with("---@type") {
            preface.clear();
        } else if let Some(comment) = line.strip_prefix("--- ") {
            preface.push(comment.to_owned());
        }
    }
    classes
}

#[test]
fn the_stubs_list_exactly_the_real_api() {
    let project = Project::new();
    for kind in ["items", "places", "creatures"] {
        project.write(&format!("scripts/frost/{kind}/one.lua"), "return { name = 'One' }");
    }
    let classes = stub_classes();
    let class = |name: &str| classes.iter().find(|class| class.name == name).unwrap();
    for (name, real) in
        World::rules(&project, WorldKind::Shared, &["core", "frost"]).api_surface().unwrap()
    {
        let lineage = class(&name).parents.iter().chain([&name]);
        let stubbed = lineage
            .flat_map(|name| &class(name).fields)
            .map(|[field, ..]| field.trim_end_matches('?').to_owned());
        let stubbed: BTreeSet<_> =
            stubbed.filter(|field| field != "extends" && field != "overrides").collect();
        assert_eq!(stubbed, BTreeSet::from_iter(real), "{name}");
    }
}

fn reference() -> String {
    let mut page = "# Lua API\n\n<!-- Generated from types/boonbane.lua by `UPDATE_DOCS=1 cargo test docs`. -->\n\n\
        Every key, hook and member. [Packs](packs.md) explains the ideas behind them. A `?` marks what may be left out or nil.\n\n\
        | Alias | Stands for |\n|---|---|\n"
        .to_owned();
    for (name, kind) in read("types/boonbane.lua")
        .lines()
        .filter_map(|line| line.strip_prefix("---@alias ")?.split_once(' '))
    {
        page += &format!("| `{name}` | `{}` |\n", kind.replace('|', "\\|"));
    }
    for Class { name, parents, preface, fields } in stub_classes() {
        let (headings, mut prose): (Vec<_>, Vec<_>) =
            preface.into_iter().partition(|line| line.starts_with('#'));
        if !parents.is_empty() {
            let links: Vec<_> = parents
                .iter()
                .map(|parent| format!("[{parent}](#{})", parent.to_lowercase()))
                .collect();
            prose.push(format!("Has all of {}.", links.join(", ")));
        }
        for paragraph in headings
            .into_iter()
            .chain([format!("### {name}"), prose.join(" ")])
            .filter(|text| !text.is_empty())
        {
            page += &format!("\n{paragraph}\n");
        }
        if !fields.is_empty() {
            page += "\n| Name | Type | |\n|---|---|---|\n";
        }
        for [field, kind, description] in fields {
            let row = match kind.strip_prefix("fun(self: ") {
                Some(rest) => format!(
                    "`:{field}` ¦ `fun({}`",
                    rest.trim_start_matches(char::is_alphabetic).trim_start_matches(", ")
                ),
                None => format!("`{field}` ¦ `{kind}`"),
            };
            page += &format!("| {} | {description} |\n", row.replace('|', "\\|").replace('¦', "|"));
        }
    }
    page
}

#[test]
fn the_reference_is_generated_from_the_stubs() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(repository().join("docs/lua-api.md"), reference()).unwrap();
    }
    assert!(
        read("docs/lua-api.md") == reference(),
        "docs/lua-api.md is stale: run UPDATE_DOCS=1 cargo test docs"
    );
}

#[test]
fn the_files_of_the_tutorial_pass_its_scenario() {
    let project = Project::new();
    std::fs::remove_dir_all(project.path("scripts/frost")).unwrap();
    let tutorial = read("docs/tutorial.md");
    let pieces: Vec<&str> = tutorial.split("```").collect();
    let mut scenario = None;
    for pair in pieces.chunks_exact(2) {
        let label = pair[0].trim_end().lines().last().unwrap_or_default();
        if let Some(path) = label.strip_prefix('`').and_then(|label| label.strip_suffix("`:")) {
            project.write(path, pair[1].split_once('\n').unwrap().1);
            scenario = scenario.or(path.ends_with(".scenario").then_some(path));
        }
    }
    let (status, report) = project.run(&["test", scenario.expect("the tutorial has a scenario")]);
    assert_eq!(status, 0, "{report}");
}
