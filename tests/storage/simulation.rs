//! Random play through the shipped packs. `SIMULATION_SEEDS=100 SIMULATION_STEPS=2000 cargo test
//! simulation` runs it long.

use std::collections::BTreeMap;

use super::*;

on_both!(the_database_the_caches_the_items_and_the_seed_all_hold);

const WORLDS: [(WorldKind, &[&str]); 4] = [
    (WorldKind::Shared, &["core", "wasteland", "permadeath"]),
    (WorldKind::Tables, &["core", "tracker", "pf1", "house_rules"]),
    (WorldKind::Tables, &["core", "tracker", "srd5"]),
    (WorldKind::Shared, &["core", "cookbook"]),
];
const USERS: [&str; 4] = ["admin", "p1", "p2", "p3"];
const TRANSFERS: [&str; 6] = ["give", "drop", "pickup", "loot", "equip", "unequip"];
/// These keep a game going, so they come more often than the rest.
const STAPLES: [&str; 11] = [
    "start", "join", "add", "grant", "give", "drop", "pickup", "apply", "begin", "next", "enchant",
];
const WORDS: [&str; 8] = ["Al", "Bo", "Cy d'Or", "Zoë", "2d6", "2 rounds", "10m", "hp=12"];

struct Run {
    rules: LoadedRules,
    world: World,
    dice: dice::Dice,
    /// The tokens of the buttons that have been shown lately.
    buttons: Vec<String>,
    transcript: Vec<String>,
    transfers: usize,
}

fn the_database_the_caches_the_items_and_the_seed_all_hold(stored: &Stored) {
    let mut transfers = 0;
    for (number, (kind, packs)) in WORLDS.into_iter().enumerate() {
        packs.iter().for_each(|pack| stored.project.copy_pack(pack));
        let rules = || World::rules(&stored.project, kind, packs);
        for seed in 0..number_from_environment("SIMULATION_SEEDS", 1) {
            let name = format!("{} with seed {seed}", packs.join(" "));
            let seed = seed * 10 + number as u64;
            let first = stored.runtime.block_on(simulate(&stored.database(), &name, seed, &rules));
            let second = stored.runtime.block_on(simulate(&Database::Memory, &name, seed, &rules));
            first
                .transcript
                .iter()
                .zip(&second.transcript)
                .for_each(|(a, b)| assert_eq!(a, b, "{name}"));
            assert!(first.world.engine.records() == second.world.engine.records(), "{name}");
            transfers += first.transfers;
        }
    }
    assert!(transfers > 0, "no item changed hands");
}

async fn simulate(
    database: &Database,
    name: &str,
    seed: u64,
    rules: &impl Fn() -> LoadedRules,
) -> Run {
    let mut store = Store::open(database).await.unwrap();
    let (id, first) = (store.world(name).await.unwrap(), rules());
    let world = World::start(first.clone(), SavedWorld::default());
    let mut run = Run {
        rules: first,
        world,
        dice: dice::Dice::seeded(seed),
        buttons: Vec::new(),
        transcript: Vec::new(),
        transfers: 0,
    };
    run.world.command("t", "admin", Command::OpenTable);
    let mut batch = Batch::default();
    for step in 0..number_from_environment("SIMULATION_STEPS", 500) {
        let context = format!("{name}, step {step}, after {:?}", run.transcript.last());
        let event = run.dice.below(100);
        match event {
            0 => run.rules = rules(),
            1..10 if run.world.engine.kind() == WorldKind::Shared => run.wait(),
            _ => run.act(),
        }
        if event <= 3 {
            // A reload drops every cached stat.
            let cached = run.views();
            run.world.engine.reload(run.rules.clone()).unwrap();
            let recomputed = run.views();
            cached.iter().for_each(|(name, view)| assert_eq!(view, &recomputed[name], "{context}"));
        }
        batch.add(id, run.world.engine.take_changes(), None);
        if run.dice.below(4) == 0 {
            store.commit(&std::mem::take(&mut batch)).await.expect(&context);
            if run.dice.below(5) == 0 {
                let loaded = store.load(id).await.unwrap();
                assert!(loaded.realms[0].records() == run.world.engine.records(), "{context}");
                if run.dice.below(3) == 0 {
                    let before = run.views();
                    run.world = World::start(run.rules.clone(), loaded);
                    let after = run.views();
                    // A restart gets the incapacitated back on their feet.
                    let same = before.iter().filter(|(_, view)| !view.contains("incapacitated"));
                    same.for_each(|(name, view)| assert_eq!(view, &after[name], "{context}"));
                }
            }
        }
    }
    store.close().await.unwrap();
    run
}

impl Run {
    fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.get(self.dice.below(among.len() as u64) as usize).cloned()
    }

    fn wait(&mut self) {
        let until = self.world.engine.now() + Millis(self.dice.below(120_000) as i64);
        let (outcome, _) = self.world.engine.advance(until, || true);
        self.hear(format!("{until:?}"), &outcome);
    }

    fn act(&mut self) {
        let user = self.pick(&USERS).unwrap();
        let input = match self.pick(&self.buttons.clone()).filter(|_| self.dice.below(4) == 0) {
            Some(token) => Command::Press(vec![token]),
            None => self.command(user),
        };
        let before = self.items();
        let outcome = self.world.command("t", user, input.clone());
        if matches!(&input, Command::Call { verb, .. } if TRANSFERS.contains(&verb.as_str())) {
            assert_eq!(before, self.items(), "{input:?}");
            self.transfers += usize::from(!outcome.is_refused());
        }
        self.hear(format!("{user}: {input:?}"), &outcome);
    }

    /// Any command of the menu, with arguments from what the world itself suggests.
    fn command(&mut self, user: &str) -> Command {
        let mut menu = self.rules.menu();
        let wants_staple = self.dice.below(2) == 0;
        menu.retain(|entry| {
            (user == "admin" || !entry.is_for_admins)
                && (!wants_staple || STAPLES.contains(&entry.verb.as_str()))
        });
        let entry = self.pick(&menu).unwrap();
        let mut arguments = Vec::new();
        for argument in entry.arguments {
            let (verb, name) = (entry.verb.clone(), argument.name);
            let value = match argument.input {
                _ if !argument.is_required && self.dice.below(3) != 0 => None,
                InputKind::Suggested => {
                    let query =
                        Query::Suggest { verb, argument: name.clone(), typed: String::new() };
                    match self.world.query("t", user, query).result {
                        Ok(Reply::Completions(suggested)) => self.pick(&suggested),
                        other => panic!("{other:?}"),
                    }
                }
                InputKind::Flag => Some("true".into()),
                InputKind::Text | InputKind::Paste => self.pick(&WORDS).map(String::from),
                InputKind::Integer | InputKind::Number => Some(self.dice.below(60).to_string()),
            };
            arguments.extend(value.map(|value| (name, value)));
        }
        Command::Call { verb: entry.verb, arguments }
    }

    fn hear(&mut self, cause: String, outcome: &Outcome) {
        assert_eq!(outcome.events.problems(), [], "{cause}");
        let shown = outcome.events.messages().flat_map(|message| &message.buttons);
        self.buttons.extend(shown.map(|button| button.token.clone()));
        self.buttons.drain(..self.buttons.len().saturating_sub(30));
        // A code for linking must not follow from the seed.
        let texts = outcome.events.messages().map(|message| message.text.to_string());
        let texts: Vec<String> = texts.filter(|text| !text.contains("It works once")).collect();
        self.transcript.push(format!("{cause}: {texts:?}"));
    }

    /// How many there are of each kind.
    fn items(&self) -> BTreeMap<String, i64> {
        let mut counts = BTreeMap::new();
        for record in self.world.engine.records() {
            if let Record::Item(item) = record {
                *counts.entry(item.def.to_string()).or_default() += item.count;
            }
        }
        counts
    }

    /// The stats and the effects of each character, by its name.
    fn views(&mut self) -> BTreeMap<String, String> {
        let characters =
            self.world.engine.records().into_iter().filter_map(|record| match record {
                Record::Character(character) => Some(character.name.to_string()),
                _ => None,
            });
        let views = characters.map(|name| {
            let view = self.world.show("t", &name);
            let derived = |it: EffectView| (it.id, it.dormant, it.aura_of, it.not_counted);
            let view =
                view.map(|it| (it.stats, Vec::from_iter(it.effects.into_iter().map(derived))));
            (name, format!("{view:?}"))
        });
        views.collect()
    }
}
