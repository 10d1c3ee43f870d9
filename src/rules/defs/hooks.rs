use super::super::reader::{Given, Reader};
use super::declared::Topic;
use super::{DeclaredHit, Interest};
use crate::rules::Kind::{self, *};
use crate::rules::{Body, Script};
use crate::world::Data;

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
    BeforeApply "before_apply" [Effect, Rule],
    Apply "on_apply" [Effect, Rule],
    Reapply "on_reapply" [Effect],
    Tick "on_tick" [Effect],
    Remove "on_remove" [Effect, Rule],
    TurnStart "on_turn_start" [Effect, Rule],
    TurnEnd "on_turn_end" [Effect, Rule],
    Damage "on_damage" [Effect, Rule],
    AfterDamage "after_damage" [Effect],
    Deal "on_deal" [Effect],
    AfterDeal "after_deal" [Effect],
    Command "on_command" [Effect, Rule],
    Change "on_change" [Stat],
    Shortage "on_shortage" [Stat],
    Heal "on_heal" [Effect, Rule],
    Restart "on_restart" [Effect, Rule],
    Use "on_use" [Item],
    Equip "on_equip" [Item],
    Unequip "on_unequip" [Item],
    Enter "on_enter" [Place],
    Leave "on_leave" [Place],
    Spawn "on_spawn" [Creature, Rule],
    Dying "on_dying" [Rule],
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
#[derive(Clone, Debug)]
pub struct Hooks(Vec<Vec<Script>>);

impl Hooks {
    pub(super) fn read(kind: Kind, reader: &mut Reader, fields: &Data) -> Self {
        let scripts = HOOKS.iter().zip(Hook::ALL).map(|((key, kinds), &hook)| {
            let layers = if kinds.contains(&kind) { reader.all(key) } else { Vec::new() };
            // An override takes a hook away by giving `false`.
            let given = layers.iter().filter(|given| given.value.as_boolean() != Some(false));
            given.filter_map(|given| read_script(kind, hook, given, fields)).collect()
        });
        let scripts: Vec<Vec<Script>> = scripts.collect();
        Hooks(if scripts.iter().all(Vec::is_empty) { Vec::new() } else { scripts })
    }

    pub fn has(&self, hook: Hook) -> bool {
        !self.get(hook).is_empty()
    }

    pub fn get(&self, hook: Hook) -> &[Script] {
        self.0.get(hook as usize).map_or(&[], Vec::as_slice)
    }
}

/// A function, or for some hooks a table.
fn read_script(kind: Kind, hook: Hook, given: &Given, fields: &Data) -> Option<Script> {
    let topic = match (kind, hook) {
        _ if given.value.is_function() => return given.script(),
        (Effect, Hook::Tick) => None,
        (_, Hook::BeforeApply) | (Rule, Hook::Apply | Hook::Remove) => Some(Topic::Effect),
        (_, Hook::Damage | Hook::Heal | Hook::AfterDamage | Hook::Deal | Hook::AfterDeal) => {
            Some(Topic::Hit)
        }
        (_, Hook::Command) => Some(Topic::Command),
        (_, Hook::HpChanged) => Some(Topic::Change),
        (_, Hook::Digest) => Some(Topic::Digest),
        _ => return given.script(),
    };
    if !given.value.is_table() {
        return given.mismatch("a function or a table");
    }
    let mut reader = given.table()?;
    let script = match topic {
        None => {
            DeclaredHit::read(&mut reader, fields).and_then(|hit| given.script_of(Body::Hit(hit)))
        }
        Some(topic) => {
            let interest = Interest::read(&mut reader, topic);
            let run = reader.required("run", Given::script);
            run.map(|run| Script { key: given.key().to_owned(), interest, ..run })
        }
    };
    reader.finish();
    script
}
