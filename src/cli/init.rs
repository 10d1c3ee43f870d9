use std::path::{Path, PathBuf};

use super::{Failure, say};
use crate::tools::scaffold;

#[derive(clap::Args)]
pub struct Args {
    /// The game's folder, which is made if need be. Nothing in it is overwritten
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args) -> Result<(), Failure> {
    let written = scaffold::everything(folder)?;
    written.made.iter().for_each(|name| say(format!("wrote {name}")));
    written.kept.iter().for_each(|name| say(format!("kept  {name}, which was there")));
    let place = if folder == Path::new(".") { "" } else { &format!(" in {}", folder.display()) };
    say(format!(
        "\nNext{place}: `boonbane play` to play, or `boonbane new game NAME` or `boonbane new pack NAME` to make your own."
    ));
    Ok(())
}
