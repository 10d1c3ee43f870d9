use std::sync::Arc;

use boonbane::internals::*;

use super::Project;

/// The engine by itself, for tests that compare whole states or need several tables.
pub struct World {
    pub engine: Engine,
}

impl World {
    pub fn rules(project: &Project, kind: WorldKind, packs: &[&str]) -> LoadedRules {
        let packs = packs.iter().map(ToString::to_string).collect();
        let spec = WorldSpec {
            language: None,
            kind,
            packs,
            cycle: Millis::ROUND,
            timezone: Default::default(),
            settings: Default::default(),
            community: Default::default(),
            origin: Origin::default(),
        };
        LoadedRules::build(Arc::new(Sources::read(&[project.path("scripts")], spec).unwrap()))
            .unwrap()
    }

    pub fn start(rules: LoadedRules, saved: SavedWorld) -> Self {
        let seeds = Seeds { dice: 1, tokens: 1, ..Seeds::default() };
        World { engine: Engine::start(rules, saved, seeds, Watched::default()).unwrap().0 }
    }

    pub fn command(&mut self, table: &str, user: &str, command: Command) -> Outcome {
        self.engine.command(&request(table, user, command))
    }

    pub fn query(&mut self, table: &str, user: &str, query: Query) -> Outcome {
        self.engine.query(&request(table, user, query))
    }

    pub fn show(&mut self, table: &str, name: &str) -> Option<CharacterView> {
        self.query(table, "admin", Query::Character(name.into())).character().cloned()
    }

    pub fn line(&mut self, table: &str, user: &str, line: &str) -> Outcome {
        self.command(table, user, Command::Line(line.into()))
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

pub fn request<Body>(table: &str, user: &str, body: Body) -> Request<Body> {
    let sender = Sender { user: user.into(), name: user.into(), is_admin: user == "admin" };
    Request { sender, table: table.into(), body }
}
