use std::sync::Arc;

use boonbane::internals::*;

use super::Project;

/// The engine by itself, for tests that compare whole states or need several tables.
pub struct World {
    pub engine: Engine,
}

impl World {
    pub fn rules(project: &Project, kind: WorldKind, packs: &[&str]) -> Arc<Game> {
        let packs = packs.iter().map(ToString::to_string).collect();
        let spec = WorldSpec {
            kind,
            packs,
            cycle: Millis::ROUND,
            settings: Default::default(),
            origin: Origin::default(),
        };
        Game::build(Arc::new(Sources::read(&[project.path("scripts")], spec).unwrap())).unwrap()
    }

    pub fn start(rules: Arc<Game>, saved: SavedWorld) -> Self {
        World { engine: Engine::start(rules, saved, Seeds { dice: 1, tokens: 1 }).unwrap().0 }
    }

    pub fn input(&mut self, table: &str, user: &str, input: Input) -> Outcome {
        let sender = Sender { user: user.into(), name: user.into(), is_admin: user == "admin" };
        self.engine.handle(&Request { sender, table: table.into(), input })
    }

    pub fn line(&mut self, table: &str, user: &str, line: &str) -> Outcome {
        self.input(table, user, Input::Line(line.into()))
    }

    /// Every record but buttons, which a refusal may store.
    pub fn state(&self) -> Vec<Record> {
        self.engine
            .records()
            .into_iter()
            .filter(|record| !matches!(record, Record::Button(_)))
            .collect()
    }
}
