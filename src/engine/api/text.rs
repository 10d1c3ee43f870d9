//! Templates, messages and buttons as scripts write them.

use std::sync::Arc;

use mlua::{LuaString, MetaMethod, Table, UserData, UserDataMethods, Value as LuaValue};

use super::convert::{Options, Word, arguments_for};
use super::crossing::{charge, with_game};
use super::handle::Handle;
use super::scope;
use super::stored::elements;
use super::subject::Subject;
use crate::engine::mechanics::{buttons, messages, names, players};
use crate::engine::state::{
    ButtonDraft, Content, Draft, EffectRef, Game, Result, Statement, misuse,
};
use crate::limits;
use crate::message::template::placeholders;
use crate::message::{Conjunction, Importance, Phrase, Select, words};
use crate::rules::values::describe;
use crate::world::{Duration, Key, PlayerId};

/// A template with its values, then options; or finished text, then options.
pub type MessageArgs = (LuaValue, Option<Table>, Option<Table>);

/// A message as a script gave it.
pub struct Composed {
    pub content: Content,
    pub options: Options,
}

impl Composed {
    pub fn importance(&self, usual: Importance) -> Result<Importance> {
        match self.options.get::<Word>("importance")?.as_ref().map(|word| word.0.as_str()) {
            None => Ok(usual),
            Some("important") => Ok(Importance::Important),
            Some("normal") => Ok(Importance::Normal),
            Some("routine") => Ok(Importance::Routine),
            Some(_) => Err(misuse("importance must be important, normal or routine")),
        }
    }
}

impl UserData for Statement {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::ToString, |_, this, ()| {
            with_game(|game| charge(game, this.whole.parts() as u64 / 4))?;
            Ok(this.whole.to_string())
        });
    }
}

fn check_length(bytes: usize) -> Result<()> {
    if bytes > limits::MESSAGE_BYTES {
        return Err(misuse(format!("a message has at most {} KiB", limits::MESSAGE_BYTES >> 10)));
    }
    Ok(())
}

/// Text lives outside the VM's memory, so it is paid for in steps.
fn paid_for(game: &Game, statement: Statement) -> Result<Statement> {
    check_length(statement.bytes())?;
    charge(game, (statement.bytes() / 16 + statement.whole.parts() / 4) as u64).map(|()| statement)
}

/// The name of anything that a hidden character bears or carries is a secret, like its own. So is a
/// secret effect's.
pub fn name_of(game: &Game, handle: &Handle) -> Result<Statement> {
    let (name, bearer) = match (EffectRef::of(handle), handle.key()) {
        (Some(effect), _) => game
            .fetch_effect(effect)
            .map(|effect| (names::of_effect(game, &effect), Some(effect.bearer)))?,
        (_, Some(Key::Player(id))) => (game.read(id, |own| own.name.clone())?.into(), None),
        (_, Some(key)) if let Some(bearer) = key.bearer() => {
            (names::of_bearer(game, bearer)?, Some(bearer))
        }
        _ => (Phrase::term(handle.noun()), None),
    };
    let is_hidden = bearer
        .is_some_and(|bearer| game.realm().carrier(bearer).is_some_and(|carrier| carrier.hidden));
    let is_secret = EffectRef::of(handle).is_some_and(|effect| game.is_secret(effect));
    Ok(if is_hidden || is_secret { Statement::secret(name, None) } else { name.into() })
}

/// A template's value: a handle or a definition by its name, a list with commas.
pub fn value(game: &Game, value: &LuaValue) -> Result<Statement> {
    match value {
        LuaValue::Table(table)
            if table.raw_get::<LuaValue>("name")?.is_nil() && span_text(table).is_none() =>
        {
            join(game, table, ", ")
        }
        other => single(game, other),
    }
}

pub fn single(game: &Game, value: &LuaValue) -> Result<Statement> {
    let wrong = || misuse(format!("{} cannot be shown as text", describe(value)));
    let text =
        |text: &LuaString| check_length(text.as_bytes().len()).map(|()| text.to_string_lossy());
    let phrase = match value {
        LuaValue::String(plain) => Phrase::plain(text(plain)?),
        LuaValue::Integer(number) => Phrase::from(*number),
        LuaValue::Number(number) => Phrase::from(*number),
        LuaValue::Boolean(flag) => Phrase::from(*flag),
        LuaValue::Table(span) if let Some(text) = span_text(span) => Duration::phrase_of(&text),
        LuaValue::Table(named) => {
            let name = match named.raw_get("name")? {
                name @ LuaValue::UserData(_) => return single(game, &name),
                name => text(name.as_string().ok_or_else(wrong)?)?,
            };
            let is_defined = named.is_readonly() && !named.contains_key("improvised")?;
            if is_defined { Phrase::term(name) } else { Phrase::plain(name) }
        }
        LuaValue::UserData(text) => {
            return text.borrow_scoped(Statement::clone).map_err(|_| wrong());
        }
        other => return name_of(game, &Handle::within(other).ok_or_else(wrong)?),
    };
    Ok(phrase.into())
}

fn span_text(table: &Table) -> Option<String> {
    let has = |key| table.contains_key(key).unwrap_or(false);
    (has("unit") && !has("name")).then(|| table.raw_get("text").ok())?
}

/// Like `value`, but a string is something that a pack wrote, and so is translated.
pub fn label(game: &Game, label: &LuaValue) -> Result<Statement> {
    label.as_string().map_or_else(|| value(game, label), term)
}

pub fn term(text: &LuaString) -> Result<Statement> {
    check_length(text.as_bytes().len()).map(|()| Phrase::term(text.to_string_lossy()).into())
}

pub fn join(game: &Game, list: &Table, separator: &str) -> Result<Statement> {
    let parts = parts_of(game, list, separator.len())?;
    paid_for(game, Statement::combine(&parts, |phrases| Phrase::list(phrases, separator)))
}

pub fn series(game: &Game, list: &Table, conjunction: Conjunction) -> Result<Statement> {
    let parts = parts_of(game, list, 2)?;
    paid_for(game, Statement::combine(&parts, |phrases| Phrase::series(phrases, conjunction)))
}

fn parts_of(game: &Game, list: &Table, gap: usize) -> Result<Vec<Statement>> {
    let (mut parts, mut bytes) = (Vec::new(), 0);
    for element in elements(game, list) {
        charge(game, 1)?;
        let part = single(game, &element?)?;
        check_length(bytes + part.bytes())?;
        bytes += part.bytes() + gap;
        parts.push(part);
    }
    Ok(parts)
}

pub fn report(game: &Game, lines: &Table, most: usize, unlisted: usize) -> Result<Statement> {
    let lines = elements(game, lines).map(|line| {
        let line = single(game, &line?)?;
        charge(game, 1 + line.bytes() as u64 / 256).map(|()| line)
    });
    paid_for(game, Statement::report(&lines.collect::<Result<Vec<_>>>()?, most, unlisted))
}

/// A string of a read-only table, such as a definition, as the text that it stands for.
fn declared_text(game: &Game, table: &Table, key: &str, value: &LuaValue) -> Option<Phrase> {
    let text = value.as_string().filter(|_| table.is_readonly())?.to_str().ok()?;
    let is_defined = || !table.contains_key("improvised").unwrap_or(true);
    match key {
        "name" | "label" | "description" | "section" if is_defined() => Some(Phrase::term(&*text)),
        "duration" | "every" | "cooldown" if table.contains_key("kind").ok()? => {
            Some(Duration::phrase_of(&text))
        }
        "usage" => Some(game.rules.commands.get(&*table.raw_get::<String>("id").ok()?)?.usage()),
        _ => None,
    }
}

pub fn fill(game: &Game, template: &LuaValue, values: Option<&Table>) -> Result<Statement> {
    let Some(template) = template.as_string() else { return single(game, template) };
    check_length(template.as_bytes().len())?;
    let template: Arc<str> = template.to_string_lossy().into();
    let (mut names, mut parts, mut bytes) = (Vec::<&str>::new(), Vec::new(), 0);
    for (name, values) in placeholders(&template).filter_map(|name| Some((name, values?))) {
        charge(game, names.len() as u64 / 16)?;
        match values.raw_get(name)? {
            _ if names.contains(&name) => {}
            // Packs that rely on such a name being left as it stands must keep working.
            LuaValue::Nil if !name.is_ascii() => {}
            LuaValue::Nil => {
                return Err(misuse(format!("the template needs a value for {{{name}}}")));
            }
            given => {
                let part = match declared_text(game, values, name, &given) {
                    Some(phrase) => phrase.into(),
                    None => value(game, &given)?,
                };
                bytes += part.bytes();
                check_length(bytes)?;
                names.push(name);
                parts.push(part);
            }
        }
    }
    let filled = |phrases| {
        Phrase::template(
            template.clone(),
            names.iter().map(|&name| name.into()).zip(phrases).collect(),
        )
    };
    paid_for(game, Statement::combine(&parts, filled))
}

pub fn compose(game: &Game, (template, second, third): MessageArgs) -> Result<Composed> {
    charge(game, limits::STEPS_PER_MESSAGE)?;
    let (values, options) = if template.is_string() { (second, third) } else { (None, second) };
    let options = Options::new(
        options,
        &["buttons", "back", "private", "gm", "except", "dead", "importance", "mention", "at"],
    )?;
    let statement = fill(game, &template, values.as_ref())?;
    let (mention, at) = (options.get("mention")?, options.get("at")?);
    let mut content = Content { statement, mention, at, ..Content::default() };
    for button in options.get::<Table>("buttons")?.iter().flat_map(|list| elements(game, list)) {
        if content.buttons.len() == limits::BUTTONS_PER_MESSAGE {
            return Err(misuse(format!(
                "a message has at most {} buttons",
                limits::BUTTONS_PER_MESSAGE
            )));
        }
        let (button, is_open) = button_from(game, button?)?;
        content.buttons.push(button);
        if !is_open {
            content.statement.keep_for_gms();
        }
    }
    if options.flag("back")? {
        content.buttons.extend(buttons::back(game));
    }
    Ok(Composed { content, options })
}

/// With whether everyone may read its label.
fn button_from(game: &Game, table: Table) -> Result<(ButtonDraft, bool)> {
    charge(game, limits::STEPS_PER_CHANGE)?;
    let options = Options::new(Some(table), &["label", "command", "args", "select", "many"])?;
    let (Some(label), Some(Word(verb))) =
        (options.get::<LuaValue>("label")?, options.get("command")?)
    else {
        return Err(misuse("a button needs a label and a command"));
    };
    let command = scope::command_anywhere(game, &verb)?;
    let args = arguments_for(game, command, options.get("args")?)?;
    let label = label.as_string().map_or_else(|| single(game, &label), term)?;
    let takes_many = options.flag("many")?;
    let select = options.get("select")?.map(|Word(prompt)| Select {
        prompt: words::shorten(&prompt, limits::BUTTON_LABEL_CHARS),
        takes_many,
    });
    let (is_open, command) = (label.is_open(), command.common.id.clone());
    Ok((ButtonDraft { label: label.whole, command, args, asks: None, select }, is_open))
}

/// Sends to `own`, or where there is a group chat to everyone in it, unless the message is private.
pub fn say(game: &Game, message: Composed, own: Vec<PlayerId>, usual: Importance) -> Result<()> {
    let importance = message.importance(usual)?;
    let Composed { mut content, options } = message;
    if options.flag("gm")? {
        content.statement.keep_for_gms();
    }
    let private = options.flag("private")? || !game.policy.has_group_chat();
    let to = if private { own } else { players::everyone(game) };
    messages::send(game, Draft { to, private, importance, content })
}
