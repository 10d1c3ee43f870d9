//! The tools of designers and modders.

mod archives;
mod check;
mod guide;
mod lint;
mod live;
mod packs;
mod recording;
mod scaffold;
mod sim;
mod testing;
mod trace;

use crate::support::*;

impl Project {
    /// Runs a command line without quotes that must succeed, and returns all that it printed.
    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        self.exits_with(0, line)
    }

    #[track_caller]
    fn fails(&self, line: &str) -> String {
        self.exits_with(1, line)
    }

    #[track_caller]
    fn exits_with(&self, wanted: i32, line: &str) -> String {
        let (status, report) = self.run(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(status, wanted, "{line}:\n{report}");
        report
    }

    /// Every file and folder with its content, to show that nothing was touched.
    fn snapshot(&self) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
        let entries = walkdir::WalkDir::new(self.path("")).sort_by_file_name().into_iter();
        entries.flatten().map(|it| (it.path().to_owned(), std::fs::read(it.path()).ok())).collect()
    }

    /// A pack `burn`, outside the scripts folder, whose one effect deals `damage`.
    fn write_burn(&self, version: &str, damage: u32) {
        let manifest = format!(
            "name = 'burn'\nversion = '{version}'\napi = 1\ndescription = 'Fire'\n\
            authors = ['Ann']\nlicence = 'MIT'\n[dependencies]\ncore = '1'\n"
        );
        self.write("away/pack.toml", manifest);
        self.write("away/effects/burn.lua", frostbite(damage, "").replace("Frostbite", "Burn"));
    }
}

#[track_caller]
fn assert_contains_all(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert_contains(text, part));
}
