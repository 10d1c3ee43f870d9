use super::super::reader::{Given, Reader};
use crate::rules::Kind::{self, *};
use crate::rules::Script;

macro_rules! hooks {
    ($($hook:ident $key:literal $kinds:expr),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Hook {
            $($hook),*
        }

        impl Hook {
            pub const ALL: &[Hook] = &[$(Hook::$hook),*];
        }

        /// Each hook's key, and the kinds of definition that may give it.
        const HOOKS: &[(&str, &[Kind])] = &[$(($key, &$kinds)),*];
    };
}

hooks! {
    BeforeApply "before_apply" [Rule],
    Apply "on_apply" [Effect, Rule],
    Reapply "on_reapply" [Effect],
    Tick "on_tick" [Effect],
    Remove "on_remove" [Effect, Rule],
    TurnStart "on_turn_start" [Effect, Rule],
    TurnEnd "on_turn_end" [Effect, Rule],
    Damage "on_damage" [Effect, Rule],
    Heal "on_heal" [Effect, Rule],
    Restart "on_restart" [Effect, Rule],
    Use "on_use" [Item],
    Equip "on_equip" [Item],
    Unequip "on_unequip" [Item],
    Enter "on_enter" [Place],
    Leave "on_leave" [Place],
    Spawn "on_spawn" [Creature, Rule],
    Death "on_death" [Creature, Rule],
    Load "on_load" [Rule],
    Move "on_move" [Rule],
    BeforeDelete "before_delete" [Rule],
    Erase "on_erase" [Rule],
    HpChanged "on_hp_changed" [Rule],
    Digest "on_digest" [Rule],
    EncounterStart "on_encounter_start" [Rule],
    EncounterEnd "on_encounter_end" [Rule],
    Round "on_round" [Rule],
    BeforeCommand "before_command" [Rule],
    AfterCommand "after_command" [Rule],
    Refuse "on_refuse" [Rule],
    Target "on_target" [Rule],
    Before "before" [Command],
    Run "run" [Command],
    After "after" [Command],
}

/// A definition's scripts for each hook: its own, then those of the packs that extend it.
#[derive(Debug)]
pub struct Hooks(Vec<Vec<Script>>);

impl Hooks {
    pub(super) fn read(kind: Kind, reader: &mut Reader) -> Self {
        let scripts = HOOKS.iter().map(|(key, kinds)| {
            let layers = if kinds.contains(&kind) { reader.all(key) } else { Vec::new() };
            // An override takes a hook away by giving `false`.
            layers
                .iter()
                .filter(|given| given.value.as_boolean() != Some(false))
                .filter_map(Given::script)
                .collect()
        });
        Hooks(scripts.collect())
    }

    pub fn get(&self, hook: Hook) -> &[Script] {
        &self.0[hook as usize]
    }
}
