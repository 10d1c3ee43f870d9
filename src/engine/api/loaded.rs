use std::sync::Arc;

use super::class::Signature;
use super::members::Classes;
use super::scripts::LuaScripts;
use super::{definitions, globals, members, stored};
use crate::engine::commands::menu;
use crate::engine::state::{Game, Result, policy};
use crate::message::Problem;
use crate::protocol::MenuEntry;
use crate::rules::{Ruleset, Sources};

/// A ruleset with the API installed, ready to be played.
#[derive(Clone)]
pub struct LoadedRules(Arc<Ruleset>);

impl LoadedRules {
    /// This touches no world, so it can run on any thread.
    pub fn build(sources: Arc<Sources>) -> Result<Self, Vec<Problem>> {
        let rules = Ruleset::build(sources, globals::install)?;
        let lua = &rules.sandbox.lua;
        members::install(lua)
            .and_then(|()| definitions::install(lua))
            .and_then(|()| stored::install(lua))
            .map_err(|error| vec![Problem::new("scripts", None, error.to_string())])?;
        Ok(LoadedRules(rules.into()))
    }

    pub(in crate::engine) fn game(&self) -> Game {
        Game::new(self.0.clone(), &LuaScripts)
    }

    /// The key of the realm that a request from this chat is for.
    pub fn realm_for<'a>(&self, chat: &'a str) -> &'a str {
        policy::of(self.0.sources.spec.kind).realm_for(chat)
    }

    /// As much of a ruleset as can be read, with its problems. It is for looking at, not for play.
    pub fn salvage(sources: Arc<Sources>) -> Result<(Ruleset, Vec<Problem>), Vec<Problem>> {
        Ruleset::salvage(sources, globals::install)
    }

    pub fn ruleset(&self) -> &Ruleset {
        &self.0
    }

    pub fn menu(&self) -> Vec<MenuEntry> {
        menu::menu(&self.game())
    }

    /// The members of each class, by its name in the stubs.
    pub fn api_surface(&self) -> mlua::Result<Vec<(&'static str, Vec<Signature>)>> {
        let lua = &self.0.sandbox.lua;
        let classes = Classes::new(lua)?.all().map(|class| (class.name, class.signatures.clone()));
        Ok(classes.into_iter().chain([("Game", globals::functions(lua)?.signatures)]).collect())
    }
}
