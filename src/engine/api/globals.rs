//! `game`, `settings`, `print` and `math.random`.

use std::sync::Arc;

use mlua::{
    Function, Lua, LuaString, MetaMethod, Table, UserData, UserDataMethods, Value as LuaValue,
    Variadic,
};

use super::class::Functions;
use super::convert::{Amount, Count, DurationText, Word, span_table};
use super::crossing::{charge, is_playing, lua, with_game};
use super::handle::Handle;
use super::owner::PackData;
use super::stored::{elements, plain_to_lua, to_lua, to_stored};
use super::{accounts, definitions, dice, history, languages, owner, scope, text};
use crate::engine::mechanics::{
    characters, clock, forgetting, messages, occasions, places, players, settings, timers, trace,
    undo,
};
use crate::engine::state::{Arg, Error, Game, Result, Statement, misuse};
use crate::limits;
use crate::message::words;
use crate::protocol::{Event, Refusal};
use crate::rules::values::shallow_copy;
use crate::rules::{Kind, Packs, ScriptValue, Setting};
use crate::world::{Moment, PlaceId, WorldKind};

/// Lines of a report that each reader gets, unless its script says otherwise.
const REPORT_LINES: usize = 50;

pub fn install(lua: &Lua, packs: &Arc<Packs>, pack: &str, globals: &Table) -> mlua::Result<()> {
    let game = functions(lua)?.table;
    let math = shallow_copy(lua, &globals.get("math")?)?;
    math.set("random", game.get::<LuaValue>("random")?)?;
    globals.set("math", math)?;
    globals.set("game", game)?;
    globals.set("settings", Settings { packs: packs.clone(), pack: pack.to_owned() })?;
    let tostring: Function = globals.get("tostring")?;
    let print = lua.create_function(move |_, values| match is_playing() {
        true => with_game(|game| print(game, &tostring, values)),
        false => Ok(()),
    });
    globals.set("print", print?)
}

struct Settings {
    packs: Arc<Packs>,
    pack: String,
}

impl UserData for Settings {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |lua, this, Word(name)| {
            let setting = this.packs.setting(&this.pack, &name).map_err(mlua::Error::external)?;
            // While files load there is no realm, and so only the config's value.
            let value = match is_playing() {
                true => with_game(|game| Ok(settings::value(game, setting)))?,
                false => setting.value.clone(),
            };
            plain_to_lua(lua, Some(&value))
        });
        methods.add_meta_method(MetaMethod::ToString, |_, _, ()| Ok("settings"));
    }
}

fn print(game: &Game, tostring: &Function, values: Variadic<LuaValue>) -> Result<()> {
    charge(game, limits::STEPS_PER_MESSAGE)?;
    let shown = values.iter().take(limits::VALUES_SHOWN).map(|value| {
        Ok(words::shorten(
            &tostring.call::<LuaString>(value)?.to_string_lossy(),
            limits::PROBLEM_CHARS,
        ))
    });
    let text = shown.collect::<Result<Vec<_>>>()?.join(" ");
    trace::print(game, &text);
    let line = format!("{}: {text}", scope::calling_pack(game));
    game.emit(Event::Printed(line));
    Ok(())
}

pub fn functions(lua: &Lua) -> mlua::Result<Functions<'_>> {
    let mut api = Functions::new(lua)?;
    api.value("data", PackData(None))?;

    api.query("is_table", |game, ()| Ok(game.rules.sources.spec.kind == WorldKind::Tables))?;
    api.query("now", |game, ()| Ok((game.now() - Moment(0)).seconds()))?;
    api.query("date", |game, ()| date_table(game))?;
    api.query("cycle", |game, ()| Ok(game.cycle().seconds()))?;
    api.query("duration", |game, text: DurationText| span_table(game, &text.parse()?))?;
    api.action("pass", pass)?;
    api.action("undo", |game, ()| {
        only_in_table_command(game, "undo").and_then(|()| undo::undo(game))
    })?;
    api.action("set_timer", |game, args| owner::set_timer(game, owner::realm(game), args))?;
    api.action("cancel_timer", |game, name| owner::cancel_timer(game, owner::realm(game), name))?;
    api.query("timer", |game, name| owner::timer(game, owner::realm(game), name))?;

    api.query("world", |game, ()| Ok(game.realm().header().id))?;
    api.query("place", |game, id: Option<Word>| match id {
        Some(Word(id)) => {
            let def = scope::resolve(game, Kind::Place, &id)?;
            game.realm().place_for(Some(def)).ok_or_else(places::missing)
        }
        None => places::start(game).ok_or_else(places::missing),
    })?;
    api.query("places", |game, ()| Ok(game.realm().ids::<PlaceId>()))?;
    api.query("players", |game, ()| Ok(players::everyone(game)))?;
    api.action("erase", |game, Word(user)| forgetting::ask_to_erase(game, user.into()))?;
    api.query("find", |game, Word(name)| Ok(characters::living_called(game, &name, None)))?;
    api.query("definition", |game, (Word(kind), Word(id))| {
        let kind = kind_called(&kind)?;
        definitions::table(game, kind, scope::resolve(game, kind, &id)?)
    })?;
    api.query("definitions", |game, Word(kind)| {
        let kind = kind_called(&kind)?;
        game.rules
            .all(kind)
            .map(|def| definitions::table(game, kind, &def.id))
            .collect::<Result<Vec<_>>>()
    })?;
    api.action("emit", emit)?;

    api.action("roll", dice::roll)?;
    api.action("random", dice::random)?;
    api.action("chance", dice::chance)?;
    api.action("pick", dice::pick)?;

    api.query("text", |game, (template, values): (LuaValue, Option<Table>)| {
        text::fill(game, &template, values.as_ref())
    })?;
    api.query("join", |game, (list, separator): (Table, Option<Word>)| {
        text::join(game, &list, &separator.map_or(", ".into(), |word| word.0))
    })?;
    api.query("lines", |game, list: Table| text::join(game, &list, "\n"))?;
    api.query("secret", |game, (whole, open): (LuaValue, Option<LuaValue>)| {
        let open = open.map(|open| text::label(game, &open)).transpose()?;
        let open = open.and_then(|open| open.for_reader(false).cloned());
        Ok(Statement::secret(text::label(game, &whole)?.whole, open))
    })?;
    api.query(
        "report",
        |game, (lines, most, unlisted): (Table, Option<Count>, Option<Amount>)| {
            let most = most.map_or(REPORT_LINES, |most| most.0 as usize);
            text::report(game, &lines, most, unlisted.map_or(0, |unlisted| unlisted.0 as usize))
        },
    )?;
    api.query("hint", |game, (Word(typed), choices): (Word, Table)| {
        let choices = elements(game, &choices).take(limits::SUGGESTION_CANDIDATES);
        let choices = choices
            .map(|choice| choice.map(|Word(word)| words::shorten(&word, limits::COMPARED_CHARS)));
        Ok(words::hint(&typed, choices.collect::<Result<Vec<_>>>()?).to_string())
    })?;
    api.query("mark", |game, ()| Ok(messages::mark(game)))?;
    api.query("fold", |_, Word(text)| Ok(words::fold(&text)))?;
    api.query("refuse", |game, message| {
        Err::<(), _>(Error::refused(Refusal::Declined, text::compose(game, message)?.content))
    })?;

    api.query("settings", |game, ()| {
        let is_here =
            |it: &&Setting| it.world.is_none_or(|own| own == game.rules.sources.spec.kind);
        let settings = game.rules.packs.settings.values().filter(is_here);
        settings.map(|setting| setting_table(game, setting)).collect::<Result<Vec<_>>>()
    })?;
    api.action("configure", |game, (Word(name), value): (Word, LuaValue)| {
        let setting = game.rules.packs.setting(scope::calling_pack(game), &name)?;
        let before = settings::value(game, setting);
        settings::configure(game, setting, to_stored(&value)?)?;
        let is_any_due =
            settings::value(game, setting) != before && timers::follow_rules(game, true);
        if is_any_due && game.step().stack.is_in_command() {
            clock::run_overdue(game)?;
        }
        Ok(())
    })?;
    accounts::add_functions(&mut api)?;
    history::add_functions(&mut api)?;
    languages::add_functions(&mut api)?;
    Ok(api)
}

fn kind_called(name: &str) -> Result<Kind> {
    let unknown =
        || misuse(format!("the kind must be {}", words::alternatives(Kind::ALL.map(Kind::noun))));
    Kind::ALL.into_iter().find(|kind| kind.noun() == name).ok_or_else(unknown)
}

fn only_in_table_command(game: &Game, function: &str) -> Result<()> {
    if game.policy.controls_time() && game.step().stack.is_in_command() {
        return Ok(());
    }
    Err(misuse(format!("game.{function} works only in a command at a table")))
}

fn pass(game: &Game, length: DurationText) -> Result<()> {
    only_in_table_command(game, "pass")?;
    let (length, sandbox) = (length.on_the_clock(game)?, &game.rules.sandbox);
    // What falls due is not the command's own work, so it does not come out of its budget.
    let own_budget = sandbox.open_budget(limits::COMMAND_MS / limits::SCRIPT_MS);
    let passed = clock::pass_time(game, length);
    sandbox.close_budget(own_budget);
    passed
}

fn emit(game: &Game, (Word(event), values): (Word, Variadic<LuaValue>)) -> Result<()> {
    let values: Vec<ScriptValue> = values.into_iter().map(ScriptValue).collect();
    // An event may be about a record that is gone. It stops only if a handler ends one.
    let args = values.iter().map(|value| match Handle::within(&value.0) {
        Some(Handle::Record(key)) if game.is_readable(key) => Arg::Record(key),
        _ => Arg::Given(Some(value)),
    });
    let subject = values.first().and_then(|first| Handle::within(&first.0)?.key());
    occasions::emit(game, &event, subject, &args.collect::<Vec<_>>())
}

fn date_table(game: &Game) -> Result<Table> {
    let local = game.zone().local(game.date());
    let weekday = local.weekday().to_monday_one_offset();
    let table = lua(game).create_table_from([
        ("month", local.month()),
        ("day", local.day()),
        ("weekday", weekday),
        ("hour", local.hour()),
        ("minute", local.minute()),
        ("second", local.second()),
    ])?;
    table.raw_set("year", local.year())?;
    table.raw_set("text", local.date().to_string())?;
    Ok(table)
}

fn setting_table(game: &Game, setting: &Setting) -> Result<Table> {
    let texts = [
        ("id", setting.id.as_str()),
        ("name", setting.id.bare()),
        ("description", &setting.description),
    ];
    let table = lua(game).create_table_from(texts)?;
    table.raw_set("choices", setting.choices.clone())?;
    table.raw_set("value", to_lua(game, Some(&settings::value(game, setting)))?)?;
    Ok(table)
}
