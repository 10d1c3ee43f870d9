//! Auras and suppression are worked out, and never stored.

use std::collections::BTreeSet;

use boonbane::internals::*;

use super::*;

const NAMES: [&str; 4] = ["Al", "Bo", "Cy", "Di"];
const STORED: [&str; 4] = ["banner", "field", "spell", "stasis"];

fn project() -> Project {
    let project = Project::new();
    let bonus =
        |add| format!("tags = {{ 'magic' }}, modifiers = {{ {{ stat = 'max_hp', add = {add} }} }}");
    project.effect("spell", &(bonus(1) + ", stacking = 'refresh', duration = '5m'"));
    project.effect("cheer", &bonus(10));
    project.effect("banner", "aura = 'cheer', duration = '2m'");
    project.effect("null", "suppresses = { 'magic' }");
    project.effect("field", "aura = 'null', duration = '1m'");
    project.effect("stasis", "pauses = { 'spell' }, duration = '90s'");
    project.write("scripts/frost/places/north.lua", "return { name = 'North', start = true }");
    project.write("scripts/frost/places/south.lua", "return { name = 'South' }");
    project
}

fn lua(world: &mut World, source: &str) -> Outcome {
    let outcome = world.command("t", "admin", Command::Lua(Snippet::typed(source)));
    assert_eq!(outcome.events.problems(), [], "{source}");
    outcome
}

/// What each character's `max_hp` must be, from the stored records alone.
fn expected(records: &[Record]) -> Vec<(CharacterId, i64)> {
    let characters = || {
        records.iter().filter_map(|it| if let Record::Character(it) = it { Some(it) } else { None })
    };
    let on = |bearer: Bearer| {
        let effects = records.iter().filter_map(move |record| match record {
            Record::Effect(effect) if effect.bearer == bearer => Some(effect.def.bare()),
            _ => None,
        });
        BTreeSet::from_iter(effects)
    };
    let max_hp = |own: &Character| {
        let beside = characters().filter(|other| other.place == own.place).map(|it| it.id.into());
        let around: BTreeSet<_> = beside.chain([own.place.into()]).flat_map(on).collect();
        let (is_reached, stored) = (|aura| own.alive && around.contains(aura), on(own.id.into()));
        let spell = stored.contains("spell") && !stored.contains("stasis");
        100 + if is_reached("field") {
            0
        } else {
            10 * i64::from(is_reached("banner")) + i64::from(spell)
        }
    };
    characters().map(|own| (own.id, max_hp(own))).collect()
}

#[test]
fn random_play_with_undo_and_reloads_agrees_with_a_fresh_computation() {
    let project = project();
    project.verb("undo", "", "game.undo()");
    let rules = || World::rules(&project, WorldKind::Tables, &["core", "frost"]);
    let (mut world, mut dice) =
        (World::start(rules(), SavedWorld::default()), dice::Dice::seeded(1));
    world.command("t", "admin", Command::OpenTable);
    NAMES.iter().for_each(|name| _ = world.line("t", "admin", &format!("/add {name}")));
    let mut seen = BTreeSet::new();
    for step in 0..number_from_environment("SIMULATION_STEPS", 1_500) {
        let mut pick = |among: &[&'static str]| among[dice.below(among.len() as u64) as usize];
        let (name, effect, place) = (pick(&NAMES), pick(&STORED), pick(&["north", "south"]));
        match dice.below(40) {
            0..12 => lua(&mut world, &format!("{name}:apply('{effect}')")),
            12..14 => lua(&mut world, &format!("game.place('{place}'):apply('{effect}')")),
            14..20 => lua(&mut world, &format!("{name}:remove('{effect}')")),
            20..26 => lua(&mut world, &format!("{name}:move(game.place('{place}'))")),
            26 => lua(&mut world, &format!("{name}:kill()")),
            27..30 => lua(&mut world, &format!("if not {name}.alive then {name}:revive(9) end")),
            30..35 => lua(&mut world, "game.pass('30s')"),
            35..39 => world.line("t", "admin", "/undo"),
            _ => world.engine.reload(rules()).unwrap(),
        };
        for (id, max_hp) in expected(&world.engine.records()) {
            let view = world.engine.inspect(id).unwrap();
            assert_eq!(view.stats["max_hp"], max_hp, "step {step}: {view:?}");
            seen.insert(max_hp);
        }
    }
    assert_eq!(seen, BTreeSet::from([100, 101, 110, 111]));
}

#[test]
fn an_aura_in_a_crowd_writes_only_its_own_row() {
    let project = project();
    let rules = World::rules(&project, WorldKind::Shared, &["core", "frost"]);
    let mut world = World::start(rules, SavedWorld::default());
    lua(&mut world, "for n = 1, 2000 do ctx.place:spawn({ name = `N{n}` }) end");
    world.engine.take_changes();
    for source in ["N1:apply('banner')", "N1:remove('banner')", "ctx.place:apply('banner')"] {
        lua(&mut world, source);
        world.engine.advance(world.engine.now() + Millis::SECOND, || true);
        assert!((1..=3).contains(&world.engine.take_changes().rows()), "{source}");
    }
    assert_eq!(lua(&mut world, "N2000:stat('max_hp')").values()[0].text, "110");
}
