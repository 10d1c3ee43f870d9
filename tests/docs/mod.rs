//! The stubs, the reference and the tutorial cannot drift from the program.

mod cookbook;
mod signatures;

use std::collections::{BTreeMap, BTreeSet};

use boonbane::internals::{LoadedRules, WorldKind};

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

/// The fields of a class and of its parents, without the `?` of their names.
fn stub_fields(class: &str) -> BTreeMap<String, (String, String)> {
    let classes = stub_classes();
    let named = |name: &str| classes.iter().find(|class| class.name == name).unwrap();
    let lineage = named(class).parents.iter().map(String::as_str).chain([class]);
    let fields = lineage.flat_map(|name| named(name).fields.clone());
    fields
        .map(|[name, kind, about]| (name.trim_end_matches('?').to_owned(), (kind, about)))
        .collect()
}

fn rules_of_every_kind() -> LoadedRules {
    let project = Project::new();
    for kind in ["items", "places", "creatures"] {
        project.write(&format!("scripts/frost/{kind}/one.lua"), "return { name = 'One' }");
    }
    World::rules(&project, WorldKind::Shared, &["core", "frost"])
}

#[test]
fn the_stubs_list_exactly_the_keys_of_each_kind_of_definition() {
    for (kind, keys) in &rules_of_every_kind().ruleset().keys {
        let stubbed = stub_fields(&format!("{kind:?}"));
        let real =
            keys.iter().chain(&["extends", "overrides", "like", "id"]).map(ToString::to_string);
        assert_eq!(BTreeSet::from_iter(stubbed.into_keys()), real.collect(), "{kind:?}");
    }
}

#[test]
fn the_stubs_have_exactly_the_real_members_with_their_real_signatures() {
    let mut wrong = Vec::new();
    for (class, members) in rules_of_every_kind().api_surface().unwrap() {
        let stubbed = stub_fields(class);
        let names: BTreeSet<_> = members.iter().map(|member| member.name).collect();
        assert_eq!(BTreeSet::from_iter(stubbed.keys().map(String::as_str)), names, "{class}");
        for member in members {
            let (kind, about) = &stubbed[member.name];
            if !signatures::agree(&member, kind, about) {
                wrong.push(format!("{class}.{}: {kind} against {member:?}", member.name));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_stub_with_another_signature_is_noticed() {
    let surface = rules_of_every_kind().api_surface().unwrap();
    let damage = surface[0].1.iter().find(|member| member.name == "damage").unwrap();
    assert!(signatures::agree(
        damage,
        "fun(self: Character, amount: number, hit?: Values): integer",
        ""
    ));
    for wrong in [
        "fun(self: Character, amount: number): integer",
        "fun(self: Character, amount: string, hit?: Values): integer",
        "fun(self: Character, amount: number, hit: Values): integer",
        "fun(self: Character, amount: number, hit?: Values): integer?",
        "fun(self: Character, amount: number, hit?: Values)",
        "integer",
    ] {
        assert!(!signatures::agree(damage, wrong, ""), "{wrong}");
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

fn assert_generated(page: &str, content: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(repository().join(page), content).unwrap();
    }
    assert!(read(page) == content, "{page} is stale: run UPDATE_DOCS=1 cargo test docs");
}

#[test]
fn the_reference_is_generated_from_the_stubs() {
    assert_generated("docs/lua-api.md", &reference());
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
