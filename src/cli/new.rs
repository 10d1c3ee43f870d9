use std::path::Path;

use super::{Failure, say};
use crate::config::Config;
use crate::tools::scaffold;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a pack with one effect, one treatment and a scenario
    Pack {
        /// Letters, digits, _ and -
        name: String,
    },
}

pub fn run(command: &Command, config: &Config, config_file: &Path) -> Result<(), Failure> {
    let Command::Pack { name } = command;
    for file in scaffold::pack(&config.scripts, name)? {
        say(format!("wrote {}", file.display()));
    }
    let folder = config.scripts.join(name);
    let folder = folder.display();
    let world = config.worlds.keys().next().map_or("NAME", String::as_str);
    say(format!("\nTest it:     boonbane test {folder}"));
    say(format!("Turn it on:  boonbane pack add {folder} --world {world}"));
    say(format!("That adds \"{name}\" to the world's packs in {}.", config_file.display()));
    Ok(())
}
