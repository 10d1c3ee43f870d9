use std::path::Path;

use super::{Failure, say};
use crate::config::Config;
use crate::tools::packs;
use crate::tools::scaffold::{self, Template};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a pack with one effect, one treatment and a scenario
    Pack {
        /// Letters, digits, _ and -
        name: String,
    },
    /// Make a small playable world, with places, travel, items, an effect and a scenario
    Game {
        /// Of its pack and of its world. Letters, digits, _ and -
        name: String,
    },
}

pub fn run(command: &Command, config_file: &Path) -> Result<(), Failure> {
    match command {
        Command::Pack { name } => pack(name, config_file),
        Command::Game { name } => game(name, config_file),
    }
}

fn read(config_file: &Path) -> Result<Config, Failure> {
    Config::read(config_file).map_err(|problem| problem.report())
}

fn wrote(file: impl AsRef<Path>) {
    say(format!("wrote {}", file.as_ref().display()));
}

fn pack(name: &str, config_file: &Path) -> Result<(), Failure> {
    let config = read(config_file)?;
    scaffold::pack(&config.scripts, name, Template::Pack)?.iter().for_each(wrote);
    let folder = config.scripts.join(name);
    let folder = folder.display();
    let world = config.worlds.keys().next().map_or("NAME", String::as_str);
    say(format!("\nTest it:     boonbane test {folder}"));
    say(format!("Turn it on:  boonbane pack add {folder} --world {world}"));
    say(format!("That adds \"{name}\" to the world's packs in {}.", config_file.display()));
    Ok(())
}

fn game(name: &str, config_file: &Path) -> Result<(), Failure> {
    scaffold::check_new_name(name)?;
    if !config_file.exists() {
        scaffold::bare_config(config_file)?.made.iter().for_each(wrote);
    }
    let config = read(config_file)?;
    if config.worlds.contains_key(name) {
        return Err(format!("there is a world {name} already: choose another name"));
    }
    scaffold::foundations(&config.scripts)?
        .made
        .iter()
        .for_each(|it| wrote(config.scripts.join(it)));
    scaffold::pack(&config.scripts, name, Template::Game)?.iter().for_each(wrote);
    let folder = config.scripts.join(name);
    packs::make_world(name, &config, config_file)?;
    say(format!("added the world {name} to {}", config_file.display()));
    say(format!("\nPlay it:  boonbane play --world {name}, and then p1> /start Ann"));
    say(format!("Test it:  boonbane test {}", folder.display()));
    Ok(())
}
