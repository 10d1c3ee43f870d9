//! A world's commands for staff, as forms. They pass the same gate as when they are typed.

use axum::Form;
use minijinja::Value;

use crate::limits;
use crate::protocol::Command;
use crate::rules::{Argument, ArgumentType, Choices, CommandDef, Ruleset, Who};
use crate::studio::failure::{Failure, Result};
use crate::studio::render::values;
use crate::studio::said::Flash;
use crate::studio::visit::Visit;
use crate::world::CharacterId;

fn for_staff<'a>(
    visit: &Visit,
    rules: &'a Ruleset,
) -> impl Iterator<Item = &'a CommandDef> + use<'a> {
    let (is_admin, has_tables) = (visit.sender().is_admin, visit.has_tables());
    rules.commands.values().filter(move |command| {
        let is_allowed = match command.who {
            Who::Moderator => true,
            Who::Admin | Who::Gm => is_admin,
            // A table's packs leave it to their scripts whom a player may do these to.
            Who::Everyone => has_tables,
            Who::Characters => false,
        };
        is_allowed && !command.common.hidden && !command.is_shadowed
    })
}

/// Those that take a character, or else those that take none. A world of tables has only the first,
/// since a command needs a table.
pub fn offered(visit: &Visit, rules: &Ruleset, on_character: bool) -> Vec<Value> {
    let is_wanted = |command: &&CommandDef| match command.subject() {
        Some(_) => on_character,
        None => !on_character && !visit.has_tables(),
    };
    let mut commands = Vec::from_iter(for_staff(visit, rules).filter(is_wanted));
    commands.sort_by_key(|command| command.verb());
    let form = |command: &CommandDef| {
        let is_asked = |it: &&Argument| {
            it.kind != ArgumentType::Instance
                && command.subject().is_none_or(|own| own.name != it.name)
        };
        let fields =
            Vec::from_iter(command.args.iter().filter(is_asked).map(|it| field(rules, it)));
        values! { verb => command.verb(), description => command.common.description, fields }
    };
    commands.into_iter().map(form).collect()
}

fn field(rules: &Ruleset, argument: &Argument) -> Value {
    let choices: Vec<&str> = match (argument.kind, &argument.choices) {
        (_, Choices::Fixed(choices)) => choices.iter().map(String::as_str).collect(),
        (ArgumentType::Definition(kind), _) => {
            let shown = rules.all(kind).filter(|def| !def.hidden).take(limits::SUGGESTED_IN_A_FORM);
            shown.map(|def| rules.short_id(kind, &def.id)).collect()
        }
        _ => Vec::new(),
    };
    values! {
        name => argument.name,
        description => argument.description,
        is_flag => argument.kind == ArgumentType::Flag,
        is_paste => argument.kind == ArgumentType::Paste,
        is_required => !argument.optional && argument.default.is_none(),
        choices,
    }
}

/// The fields `table` and `back`, and either `press`, or `verb` with its `character` and an
/// `arg.NAME` for each argument.
pub async fn act(visit: Visit, Form(fields): Form<Vec<(String, String)>>) -> Result {
    let field =
        |name: &str| fields.iter().find(|(own, _)| own == name).map(|(_, text)| text.as_str());
    let (table, rules) = (field("table").unwrap_or_default(), visit.rulebook().await?);
    let arguments = fields.iter().filter_map(|(name, text)| {
        Some((name.strip_prefix("arg.")?.to_owned(), text.replace("\r\n", "\n")))
    });
    let arguments = Vec::from_iter(arguments.filter(|(_, text)| !text.trim().is_empty()));
    let mut details = Vec::from_iter(arguments.iter().map(|(name, text)| format!("{name}={text}")));
    let (command, what) = match (field("press"), field("verb")) {
        (Some(token), _) => (Command::Press(vec![token.into()]), "pressed a button".into()),
        (None, Some(verb)) if for_staff(&visit, rules.ruleset()).any(|it| it.verb() == verb) => {
            let character =
                field("character").map(str::parse).transpose().map_err(Failure::bad_request)?;
            details.extend(character.map(|id: i64| format!("on character {id}")));
            let command = match character.map(CharacterId) {
                Some(character) => Command::CallOn { character, verb: verb.into(), arguments },
                None => Command::Call { verb: verb.into(), arguments },
            };
            (command, format!("/{verb}"))
        }
        _ => return Err(Failure::forbidden("That is none of your commands for staff.")),
    };
    let outcome = visit.command(table, command).await?;
    // What a GM does at a table is play, of which the engine keeps no history.
    let is_audited = |it: &CommandDef| matches!(it.who, Who::Moderator | Who::Admin);
    let asked = for_staff(&visit, rules.ruleset()).find(|it| Some(it.verb()) == field("verb"));
    if visit.has_tables() && !outcome.is_refused() && !asked.is_some_and(is_audited) {
        visit.audit(&format!("{what} at {table}"), &details.join(" ")).await?;
    }
    let kept = fields.iter().filter(|(name, _)| outcome.is_refused() && name != "csrf");
    let flash = Flash { fields: kept.cloned().collect(), ..Flash::of(&outcome, table) };
    visit.go_to(field("back").unwrap_or_default(), Some(flash))
}
