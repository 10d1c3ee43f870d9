//! What a bot asks of a world besides commands: its menu, a table's board,
//! and a keyboard's other pages.

use mlua::Result;

use crate::engine::Game;
use crate::engine::speech::{refusal, shown};
use crate::limits;
use crate::message::MenuEntry;
use crate::rules::Who;
use crate::world::{ButtonId, Data};

impl Game {
    /// One menu serves everybody, so it leaves out what only admins can use.
    pub(in crate::engine) fn menu(&self) -> Vec<MenuEntry> {
        let is_common = |who| who != Who::Admin && (who != Who::Gm || self.is_table());
        let listed = self.rules.commands.values().filter(|command| {
            is_common(command.who) && !command.hidden && !self.is_shadowed(command)
        });
        let entries = listed.map(|command| MenuEntry {
            verb: command.verb().to_owned(),
            description: command.common.description.clone().unwrap_or_default(),
        });
        entries.collect()
    }

    /// Nobody asked for this, so it changes nothing and says nothing else.
    pub(super) fn show_board(&self) -> Result<()> {
        let Some(command) = self.rules.commands.values().rfind(|command| command.board) else {
            return Ok(());
        };
        self.note_command(command);
        let start = self.mark();
        let is_shown = self.run_scripts(command, &Data::default()).is_ok();
        self.realm_mut().roll_back(start.records);
        self.step().drafts.retain(|draft| is_shown && draft.content.is_board);
        Ok(())
    }

    /// The buttons of one message have consecutive ids.
    pub(super) fn list_buttons(&self, first: &str, count: usize) -> Result<()> {
        let player = self.caller()?.player;
        let first = self
            .button_by_token(first)
            .filter(|first| first.player.is_none_or(|owner| owner == player));
        let first =
            first.ok_or_else(|| refusal("Those buttons are out of date, or somebody else's."))?;
        let following = (first.id.0..)
            .take(count.min(limits::BUTTONS_PER_MESSAGE))
            .map_while(|id| self.fetch(ButtonId(id)).ok());
        let buttons = following
            .take_while(|button| button.player == first.player)
            .filter_map(|button| shown(&button))
            .collect();
        self.step().outcome.buttons = buttons;
        Ok(())
    }
}
