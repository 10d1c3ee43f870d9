//! A step is all or nothing, and the database holds exactly what memory does.

use boonbane::internals::*;
use proptest::prelude::*;

use crate::support::*;

/// Each can follow any other. `a` and `b` are characters, or nil.
const CHANGES: [&str; 20] = [
    "place:spawn({ name = 'N' .. game.random(1000), player = \
        game.chance(0.2) and not ctx.character and ctx.player or nil })",
    "if a then a:damage(game.roll('2d20')) end",
    "if a then a:heal(5) end",
    "if a then a:apply('frostbite', { source = b, fields = { damage = game.random(9) / 2 } }) end",
    "if a then a:apply('mark', { duration = game.pick({ '2 rounds', '9s', \
        'until end of source' }), source = b }) end",
    "if a then a:apply('mark', { name = 'Own', modifiers = { { stat = 'max_hp', add = -1.5 } } }) end",
    "if a then a:remove('frostbite') end",
    "if a then a:give('coin', 3) a:give('sword'):apply('mark'):prolong('1m') end",
    "if a and a:items()[1] then a:items()[1]:move(game.pick({ b, place, place:give('sword') }), 1) end",
    "if a and a:items('sword')[1] then a:items('sword')[1]:equip() end",
    "if a then a.data.friend = { who = b, list = { 1, 'two', true } } game.data.n = game.random() end",
    "if a then a:set_timer('ring', '7s', { from = b }) end",
    "if a then a.name = 'R' .. game.random(1000) a:set_base('max_hp', 50) end",
    "if a then a:kill() end",
    "if a then a:delete() end",
    "if a and not fight then place:begin(place:characters()):next() end",
    "if fight then fight:next() end",
    "if fight and a then fight:add(a, { count = game.random(20) }) end",
    "if fight and a and a.encounter then fight:remove(a) end",
    "if fight then fight:finish() end",
];

const ENDINGS: [&str; 4] =
    ["", "error('fault')", "game.refuse('No.')", "ctx.place:spawn({ name = 'a,b' })"];

fn rules(kind: WorldKind) -> LoadedRules {
    let project = Project::new();
    project.effect(
        "mark",
        "duration = '2 ticks', on_remove = function(_, target) target.data.marked = true end",
    );
    project.write("scripts/frost/items/coin.lua", "return { name = 'Coin' }");
    project.write(
        "scripts/frost/items/sword.lua",
        "return { name = 'Sword', slot = 'hand', modifiers = { { stat = 'max_hp', add = 2 } } }",
    );
    project.write(
        "scripts/frost/rules/ring.lua",
        "return { timers = { ring = function(owner) owner:heal(1) end } }",
    );
    let function = |body: &&str| format!("function(ctx, place, a, b, fight) {body} end,\n");
    let functions: String = CHANGES.iter().chain(&ENDINGS).map(function).collect();
    let run = "for n in args.steps:gmatch('%d+') do local place = ctx.place
        steps[n + 1](ctx, place, game.pick(place:characters()), game.pick(place:characters()), place:encounters()[1]) end";
    let command = "description = 'Do', despite = { 'dead', 'fighting' }, args = { { name \
        = 'steps', type = 'text' } }";
    project.write(
        "scripts/frost/commands/do.lua",
        format!(
            "local steps = {{ {functions} }} return {{ {command}, run = \
        function(ctx, args) {run} end }}"
        ),
    );
    World::rules(&project, kind, &["core", "frost"])
}

fn commands() -> impl Strategy<Value = Vec<(Vec<usize>, usize)>> {
    let ending = prop_oneof![3 => Just(0), 1 => 1..ENDINGS.len()];
    prop::collection::vec((prop::collection::vec(0..CHANGES.len(), 1..8), ending), 30)
}

fn opened(rules: LoadedRules) -> World {
    let mut world = World::start(rules, SavedWorld::default());
    world.command("t", "admin", Command::OpenTable);
    world.line("t", "admin", "/do 0 0 0 0 0");
    world
}

fn play(world: &mut World, (changes, ending): &(Vec<usize>, usize)) -> Outcome {
    let steps: String =
        changes.iter().chain([&(CHANGES.len() + ending)]).map(|step| format!(" {step}")).collect();
    world.line("t", "admin", &format!("/do{steps}"))
}

fn pass_a_round(world: &mut World) -> Outcome {
    world.engine.advance(world.engine.now() + Millis::ROUND, || true).0
}

fn kinds() -> impl Strategy<Value = WorldKind> {
    prop_oneof![Just(WorldKind::Shared), Just(WorldKind::Tables)]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_failed_step_leaves_the_state_unchanged(kind in kinds(), commands in commands()) {
        let mut world = opened(rules(kind));
        for command in &commands {
            let before = world.state();
            let outcome = play(&mut world, command);
            prop_assert_eq!(outcome.is_refused(), command.1 != 0, "{:?}", outcome);
            prop_assert_eq!(outcome.events.problems().len(), usize::from(command.1 == 1), "{:?}", outcome);
            if outcome.is_refused() {
                prop_assert_eq!(world.state(), before);
            }
            prop_assert_eq!(pass_a_round(&mut world).events.problems().to_vec(), []);
        }
    }

    #[test]
    fn a_line_that_is_refused_changes_nothing(lines in prop::collection::vec(
        "/(add|apply|damage|set|prolong|grant|use|give|rename|why|roll|remove)( (frostbite|mark|coin|N|all|for|by|to|3|-1|ticks|hp=5|x=|,|\"|1d6)){0,5}", 40,
    )) {
        let mut world = opened(rules(WorldKind::Shared));
        for line in &lines {
            let before = world.state();
            let outcome = world.line("", "admin", line);
            prop_assert!(outcome.events.problems().is_empty() && outcome.events.messages().next().is_some(), "{line}: {outcome:?}");
            prop_assert!(!outcome.is_refused() || world.state() == before, "{line}");
        }
    }

    #[test]
    fn the_database_and_a_second_run_give_the_same_state(kind in kinds(), commands in commands()) {
        let rules = rules(kind);
        let (mut world, mut again) = (opened(rules.clone()), opened(rules.clone()));
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let loaded = runtime.block_on(async {
            let mut store = Store::open(&Database::Memory).await.unwrap();
            let id = store.world("test").await.unwrap();
            for sharing_a_commit in commands.chunks(3) {
                let mut batch = Batch::default();
                for command in sharing_a_commit {
                    for world in [&mut world, &mut again] {
                        play(world, command);
                        pass_a_round(world);
                    }
                    batch.add(id, world.engine.take_changes(), None);
                }
                store.commit(&batch).await.unwrap();
            }
            store.load(id).await.unwrap()
        });
        prop_assert_eq!(World::start(rules, loaded).engine.records(), world.engine.records());
        prop_assert_eq!(again.engine.records(), world.engine.records());
    }
}
