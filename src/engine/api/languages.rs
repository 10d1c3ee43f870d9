//! What packs need in order to be read and typed in any language.

use mlua::{LuaString, Table, Value as LuaValue};

use super::class::{Builder, Functions};
use super::convert::{Options, Word};
use super::crossing::{charge, lua};
use super::handle::Context;
use super::stored::elements;
use super::text;
use crate::engine::mechanics::{languages, typing};
use crate::engine::state::{Game, Result, Statement, misuse};
use crate::limits;
use crate::message::{Conjunction, Language, Phrase, Preference, Translator, WordRole, words};

pub fn add_functions(api: &mut Functions) -> mlua::Result<()> {
    api.pure("term", |words: LuaString| text::term(&words))?;
    api.query("verb", |_, Word(verb)| {
        Ok(Statement::from(Phrase::verb(verb.rsplit(':').next().unwrap_or_default())))
    })?;
    api.query("capitals", |_, Word(name)| Ok(Statement::from(Phrase::capitals(name))))?;
    api.query("list", |game, (list, conjunction): (Table, Option<Word>)| {
        let conjunction = match conjunction.as_ref().map_or("and", |word| &word.0) {
            "and" => Conjunction::And,
            "or" => Conjunction::Or,
            _ => return Err(misuse("a list is joined with \"and\" or with \"or\"")),
        };
        text::series(game, &list, conjunction)
    })?;
    api.query("means", means)?;
    api.query("suggestion", suggestion)?;
    api.query("languages", |game, ()| {
        let all = game.rules.translations.all().iter();
        all.map(|translator| language_table(game, translator)).collect::<Result<Vec<_>>>()
    })?;
    api.query("language", |game, ()| {
        let (all, table) = (&game.rules.translations, languages::of_table(game));
        language_table(game, &all.for_reader(&Preference::default(), table.as_ref()))
    })
}

pub fn add_members(class: &mut Builder<Context>) {
    class.get("language", |game, _| language_table(game, &languages::of_caller(game)?));
    class.action("choose_language", |game, _, (code, options): (Option<Word>, Option<Table>)| {
        let language =
            code.map(|Word(code)| code.parse::<Language>()).transpose().map_err(misuse)?;
        match Options::new(options, &["table"])?.flag("table")? {
            true => languages::choose_for_table(game, language),
            false => languages::choose(game, language),
        }
    });
}

fn language_table(game: &Game, translator: &Translator) -> Result<Table> {
    let table = lua(game).create_table_from([("code", translator.language().as_str())])?;
    table.raw_set("name", translator.names().next())?;
    table.raw_set("names", Vec::from_iter(translator.names()))?;
    Ok(table)
}

fn means(game: &Game, (Word(typed), known): (Word, LuaValue)) -> Result<Option<String>> {
    let known: Vec<Word> = match known {
        LuaValue::Table(list) => {
            elements(game, &list).take(limits::SUGGESTION_CANDIDATES).collect::<Result<_>>()?
        }
        word => vec![lua(game).unpack(word)?],
    };
    charge(game, known.iter().map(|Word(word)| 1 + (typed.len() + word.len()) as u64 / 64).sum())?;
    let known = Vec::from_iter(known.iter().map(|Word(word)| word.as_str()));
    Ok(typing::meaning(game, &typed, &known).map(String::from))
}

fn suggestion(game: &Game, (Word(typed), choices): (Word, Table)) -> Result<Statement> {
    let reader = typing::reader(game);
    let shown = elements(game, &choices).take(limits::SUGGESTION_CANDIDATES).map(|choice| {
        charge(game, 1)?;
        let choice = text::label(game, &choice?)?.for_reader(false).cloned().unwrap_or_default();
        let keyword = reader.spellings(WordRole::Keyword, &choice.to_string()).next();
        let shown = keyword.map_or_else(|| typing::shown(game, &choice), String::from);
        Ok(words::shorten(&shown, limits::COMPARED_CHARS))
    });
    let mut shown = shown.collect::<Result<Vec<_>>>()?;
    shown.retain(|choice| !choice.is_empty());
    Ok(words::hint(&typed, shown).into())
}
