//! The studio without a browser. `tests/browser` does each job in one.

mod access;
mod editing;
mod looking;
mod trying;

use crate::support::*;

const WORLD: &str = "/worlds/test";
const FILE: &str = "frost/effects/frostbite.lua";

struct Studio {
    play: Play,
    project: Project,
    browser: Browser,
}

impl Studio {
    fn start() -> Self {
        Self::of(Project::new())
    }

    fn of(project: Project) -> Self {
        project.add_to_config("[studio]\nlisten = '127.0.0.1:0'");
        let mut play = Play::start(&project, &["--studio", "--clock", "virtual", "--seed", "1"]);
        play.send("");
        Studio { browser: Browser::signed_in(&play.log()), play, project }
    }

    fn get(&self, path: &str) -> Page {
        self.browser.get(&format!("{WORLD}{path}"))
    }

    fn post(&self, path: &str, fields: &[(&str, &str)]) -> Page {
        self.browser.post(&format!("{WORLD}{path}"), fields)
    }

    #[track_caller]
    fn wait_for(&self, path: &str, part: &str) -> Page {
        self.browser.wait_for(&format!("{WORLD}{path}"), part)
    }

    fn character(&self, name: &str) -> Page {
        self.browser.get(&self.get(&format!("/characters?q={name}")).link(name).unwrap())
    }

    /// Returns the review.
    fn draft(&self, path: &str, text: &str) -> Page {
        let base = self.get(&format!("/edit/file?path={path}")).field("base");
        self.post("/edit/file", &[("path", path), ("base", &base), ("text", text)])
    }

    fn save(&self) -> Page {
        self.post("/edit/save", &[("seen", &self.get("/edit/review").field("seen"))])
    }
}
