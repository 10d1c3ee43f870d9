---@meta
-- The Lua API, for editors. docs/lua-api.md is generated from this file.

---@alias Bearer Character|ItemInstance
---@alias Holder Character|PlaceInstance|ItemInstance
---@alias Template string|Text
---@alias Values table<string, any>
---@alias Id string|Definition
---@alias Reason "expired"|"cured"|"removed"|"replaced"|"death"
---@alias Amount number|fun(owner: any, bearer: any): number?

--- ## Definitions

--- Keys that every file may give.
---@class Described
---@field name? string Shown to players. Effects, items, places and creatures must have one.
---@field icon? string Shown before the name.
---@field description? string Shown in help. Commands must have one.
---@field tags? string[] Words by which `immune`, `treats`, `cured_by` and scripts pick things out.
---@field aliases? string[] Former ids. Stored records follow them, and players can type them.
---@field fields? Values Your own values. An effect's or an item's are defaults that each instance can change.
---@field extends? string The id of a definition to add hooks, list entries and arguments to.
---@field overrides? string The id of a definition whose keys these replace. `false` takes a hook away.

--- A file in `effects/`.
---@class Effect: Described
---@field duration? string By default `forever`.
---@field every? string Ticks on this period instead of with its bearer.
---@field stacking? "independent"|"refresh"|"extend"|"strongest"|"ignore" What applying it again does.
---@field strongest_by? string The field that `strongest` compares. Without it, the oldest counts.
---@field max_stacks? integer Beyond this, the instance that ends soonest is replaced.
---@field modifiers? Modifier[] What it does to stats.
---@field implies? (string|Implication)[] Effects that come along for as long as it lasts.
---@field immune? string[] Ids and tags of effects that cannot land on its bearer.
---@field cured_by? string[] Ids and tags of the items that cure it, whatever their `treats`. No other does.
---@field blocks? string|string[] Kinds or verbs of commands that its bearer cannot use, or `all`.
---@field allows? string[] Exceptions to `blocks`.
---@field outlasts_death? boolean Stays when its bearer dies, and can be applied to the dead.
---@field version? integer Raise it to have `migrate` run on stored instances.
---@field migrate? fun(fields: Values, from: integer): Values? Changes the fields that were set on an older instance.
---@field on_apply? fun(effect: EffectInstance, target: any) It has landed.
---@field on_reapply? fun(effect: EffectInstance, target: any) It was refreshed or extended.
---@field on_tick? fun(effect: EffectInstance, target: any) Each tick.
---@field on_remove? fun(effect: EffectInstance, target: any, reason: Reason) It is gone. Its fields can still be read.
---@field on_turn_start? fun(effect: EffectInstance, target: any) After the tick that starts the bearer's turn.
---@field on_turn_end? fun(effect: EffectInstance, target: any) The bearer's turn is ending.
---@field on_damage? fun(effect: EffectInstance, target: Character, hit: Hit) Damage is about to land. May change `hit.amount`.
---@field on_heal? fun(effect: EffectInstance, target: Character, hit: Hit) Healing is about to land. May change `hit.amount`.
---@field on_restart? fun(effect: EffectInstance, target: any) The host has started.

--- Exactly one of `add`, `multiply`, `at_least` and `at_most`, which apply in that order. A function gets the effect or item and the bearer, may only read, and returns nil to not apply.
---@class Modifier
---@field stat string A stat or a group.
---@field add? Amount
---@field multiply? Amount
---@field at_least? Amount
---@field at_most? Amount
---@field type? string Of one type, only the best bonus and the worst penalty count, unless the stat says otherwise.
---@field wearer? boolean For an effect on an item: counts for whoever has the item equipped, not for the item.

---@class Implication
---@field effect string
---@field when? fun(effect: EffectInstance, target: any): boolean Read-only, and sees only stored effects.

--- A file in `items/`.
---@class Item: Described
---@field treats? string[] Ids and tags of the effects that `/use` cures one stack of.
---@field slot? string Where it is equipped. One item fits each slot.
---@field stackable? boolean By default, true unless it has a slot.
---@field consumable? boolean Whether `/use` spends it. By default, true unless it has a slot.
---@field modifiers? Modifier[] For whoever has it equipped.
---@field immune? string[] For whoever has it equipped.
---@field stats? table<string, number> The item's own base stats.
---@field version? integer As for an effect.
---@field migrate? fun(fields: Values, from: integer): Values? As for an effect.
---@field on_use? fun(item: ItemInstance, user: Character, target: Character) May refuse. If it refuses or fails, nothing is spent.
---@field on_equip? fun(item: ItemInstance, wearer: Character)
---@field on_unequip? fun(item: ItemInstance, wearer: Character)

--- A file in `stats/`. Its value is the base, plus the formula, under the modifiers, within `min` and `max`.
---@class Stat: Described
---@field default? number The base of a bearer that has none.
---@field formula? fun(bearer: any): number|Part[] Read-only. A list names each part for `/why`.
---@field groups? string[] Groups, and other stats, whose modifiers count for this one too.
---@field stacking? table<string, "add"|"highest"> The rule of each bonus type, with `default` for the rest.
---@field excludes? fun(bearer: any, part: Part): string? Read-only. Returns why a part does not count.
---@field min? number
---@field max? number
---@field whole? boolean Rounds the result down.

--- A file in `places/`.
---@class Place: Described
---@field start? boolean Where characters begin in a shared world. The last in load order wins.
---@field exits? string[] Other places. The host only checks that they exist.
---@field on_enter? fun(place: PlaceInstance, character: Character)
---@field on_leave? fun(place: PlaceInstance, character: Character)

--- A file in `creatures/`.
---@class Creature: Described
---@field stats? table<string, number> Base stats, `max_hp` among them.
---@field items? table<string, integer> What it spawns with.
---@field immune? string[] Ids and tags of effects.
---@field on_spawn? fun(character: Character)
---@field on_death? fun(character: Character, death: Values)

--- A file in `commands/`. The file's name is the verb.
---@class Command: Described
---@field args? Argument[]
---@field who? "everyone"|"characters"|"gm"|"admin" `characters` are players who have one. `gm` includes admins.
---@field kind? string What `blocks` and `allows` call it. By default `action`; `core` uses `self` for looking at oneself.
---@field despite? ("dead"|"blocked"|"fighting")[] The states in which it is allowed all the same.
---@field world? "shared"|"tables" The one kind of world that has it.
---@field plain_text? boolean Receives lines that are not commands.
---@field hidden? boolean Left out of help, as for a command that only buttons use.
---@field board? boolean At a table, a bot keeps its public reply current by running it again, without arguments, after each change.
---@field before? fun(ctx: Context, args: Values) Runs first, and may change `args`. For packs that extend the command.
---@field run? fun(ctx: Context, args: Values) Required.
---@field after? fun(ctx: Context, args: Values) Runs last.

---@class Argument
---@field name string Its key in `args`.
---@field type "text"|"name"|"number"|"integer"|"duration"|"choice"|"character"|"characters"|"bearers"|"item"|"effect_instance"|"player"|"effect"|"item_type"|"stat"|"place"|"creature"|"command"|"pairs"
---@field description? string Shown by `/help VERB`.
---@field prompt? string What the host asks when it is missing.
---@field keyword? string The word that introduces it, such as `for`. It can then stand anywhere.
---@field optional? boolean
---@field default? any Makes it optional.
---@field min? number
---@field max? number
---@field choices? string[]|fun(ctx: Context): any[] Words, handles, definitions or `{ label, value }`. They bind a `choice`, and are the picker's buttons for other types.
---@field in_place? boolean For an `item`: one lying in the place, or inside one that does.
---@field held_by? string For an `item` that a GM names: the argument whose character is searched first.
---@field improvised? boolean For an `effect`: the names of improvised effects count too.
---@field signed? boolean For a `duration`: a minus sign is allowed.

--- A file in `rules/`: hooks on the world as a whole.
---@class Rule: Described
---@field priority? number Higher runs earlier. Equals run in load order.
---@field timers? table<string, fun(owner: any, payload: any)> A handler for each of the pack's timers. The owner is nil for `game`'s.
---@field events? table<string, fun(...: any)> A handler for each event of `game.emit`.
---@field on_load? fun() After every start and reload, and when a table opens.
---@field on_restart? fun() When the host starts on a stored world. Not at a reload.
---@field on_spawn? fun(character: Character)
---@field on_move? fun(character: Character, from: PlaceInstance, to: PlaceInstance)
---@field on_damage? fun(character: Character, hit: Hit) After the effects' own. May change `hit.amount`.
---@field on_heal? fun(character: Character, hit: Hit) After the effects' own. May change `hit.amount`.
---@field on_hp_changed? fun(character: Character, change: HpChange) Only while the character is alive.
---@field on_death? fun(character: Character, death: Values) Once, after its effects have ended. `death` is what `kill` was given.
---@field before_apply? fun(application: Application) May change or cancel it.
---@field on_apply? fun(effect: EffectInstance, target: any)
---@field on_remove? fun(effect: EffectInstance, target: any, reason: Reason)
---@field on_digest? fun(character: Character, lines: DigestLine[]) A tick changed the HP of a character that somebody would hear about. Only for messages.
---@field on_encounter_start? fun(encounter: Encounter)
---@field on_encounter_end? fun(encounter: Encounter) The members are free again, and the order can still be read.
---@field on_round? fun(encounter: Encounter) A later round begins.
---@field on_turn_start? fun(encounter: Encounter, character: Character)
---@field on_turn_end? fun(encounter: Encounter, character: Character)
---@field before_command? fun(ctx: Context) After the gate, before the arguments are read. May refuse.
---@field after_command? fun(ctx: Context) The command has succeeded.
---@field on_refuse? fun(ctx: Context, refusal: Refusal) The first to reply words the gate's refusal. Its changes are undone.
---@field on_target? fun(ctx: Context, name: string): Character[]? Read-only. Gives the members of a group that was named as a target.

--- ## Handles

--- What characters, items, places, players and encounters all have.
---@class Record
---@field id integer Never reused. Handles are equal by it; use it to key a table.
---@field exists boolean Once false, anything but `id` is an error.
---@field data Values Stored values, private to the pack of the file that uses them. Stored tables are read-only: assign a new one.
---@field set_timer fun(self: any, name: string, after: string, payload?: any) Sets or replaces a durable timer that a rule's `timers` handles.
---@field cancel_timer fun(self: any, name: string): boolean
---@field timer fun(self: any, name: string): number? The seconds left.

--- What characters and items both have.
---@class Bearing
---@field apply fun(self: any, effect: Id, options?: ApplyOptions): EffectInstance?, string The instance, and `applied`, `refreshed`, `extended`, `ignored`, `immune`, `dead` or a rule's reason.
---@field remove fun(self: any, effect: Id): integer Removes every instance.
---@field cure fun(self: any, id_or_tag: Id, by?: ItemInstance): integer Like `remove`, but honours `cured_by`.
---@field has fun(self: any, effect: Id): boolean Implied effects count.
---@field has_tag fun(self: any, tag: string): boolean
---@field stacks fun(self: any, effect: Id): integer Stored instances, dormant ones too.
---@field effects fun(self: any, id_or_tag?: Id): EffectInstance[] Oldest first, then the implied.
---@field is_immune fun(self: any, effect: Id): boolean
---@field blocked_by fun(self: any, kind: string): EffectInstance? The effect that blocks this kind of command.
---@field stat fun(self: any, stat: Id): number
---@field base fun(self: any, stat: Id): number
---@field set_base fun(self: any, stat: Id, value?: number) Nil goes back to the default.
---@field explain fun(self: any, stat: Id): Explanation

--- What characters, places and items have because they hold items.
---@class Holding
---@field items fun(self: any, id_or_tag?: Id): ItemInstance[]
---@field give fun(self: any, item: Id, count?: integer, options?: { name?: string, fields?: Values }): ItemInstance Makes new items.

---@class Character: Record, Bearing, Holding
---@field kind "character"
---@field name string Can be assigned.
---@field hp integer Can be assigned, which runs only `on_hp_changed`.
---@field hidden boolean Can be assigned. Players cannot name it, and a message that has it as a value goes to GMs alone.
---@field player Player? Can be assigned, which makes it the one that the player acts as.
---@field keeper Player? Can be assigned. Hears its notices while it has no player.
---@field alive boolean
---@field place PlaceInstance
---@field encounter Encounter?
---@field acting boolean Whether it has the turn.
---@field definition Definition? Its creature.
---@field damage fun(self: Character, amount: number, hit?: Values): integer Returns the HP taken. The keys of `hit` reach the hooks.
---@field heal fun(self: Character, amount: number, hit?: Values): integer Stops at `max_hp`. Returns the HP given.
---@field kill fun(self: Character, death?: Values): boolean False if it was dead already.
---@field revive fun(self: Character, hp: integer)
---@field move fun(self: Character, to: PlaceInstance) Also takes it out of its encounter.
---@field delete fun(self: Character) With its items, effects and timers, whose hooks do not run.
---@field tell fun(self: Character, template: Template, values?: Values, options?: MessageOptions) To its player or keeper; at a table, to the table.

--- Declared fields are read and assigned as members, as in `item.charges`.
---@class ItemInstance: Record, Bearing, Holding
---@field [string] any
---@field kind "item"
---@field name string Can be assigned.
---@field count integer
---@field holder Holder
---@field equipped boolean
---@field definition Definition
---@field fields Values Every field, read-only.
---@field move fun(self: ItemInstance, to: Holder, count?: integer): ItemInstance Returns the stack that it is in afterwards.
---@field spend fun(self: ItemInstance, count?: integer) By default, one.
---@field delete fun(self: ItemInstance)
---@field equip fun(self: ItemInstance)
---@field unequip fun(self: ItemInstance)
---@field use fun(self: ItemInstance, user: Character, target?: Character) Runs `on_use` and nothing else.
---@field cures fun(self: ItemInstance, effect: EffectInstance): boolean

--- Declared fields are read and assigned as members, as in `effect.damage`. Assigning nil restores the default.
---@class EffectInstance
---@field [string] any
---@field id integer|string
---@field exists boolean
---@field name string
---@field definition Definition
---@field bearer Bearer
---@field source Character? The causer.
---@field implied boolean An implied effect has its cause's source and time, and cannot be changed.
---@field dormant boolean A stronger one counts instead, or its definition is gone.
---@field remaining Span
---@field age number Seconds since it was applied.
---@field fields Values Every field, read-only.
---@field remove fun(self: EffectInstance, reason?: Reason): boolean
---@field prolong fun(self: EffectInstance, by: string) With a minus sign, shortens it.

---@class PlaceInstance: Record, Holding
---@field kind "place"
---@field name string
---@field definition Definition? Nil for a table.
---@field characters fun(self: PlaceInstance): Character[] The living, hidden ones too.
---@field dead fun(self: PlaceInstance): Character[]
---@field find fun(self: PlaceInstance, name: string): Character? The living character of exactly this name.
---@field encounters fun(self: PlaceInstance): Encounter[]
---@field spawn fun(self: PlaceInstance, options: SpawnOptions): Character
---@field begin fun(self: PlaceInstance, members: (Character|{ character: Character, count: number })[], options?: { round?: integer }): Encounter Nobody has the turn until `next`.
---@field announce fun(self: PlaceInstance, template: Template, values?: Values, options?: MessageOptions)

---@class Player: Record
---@field user string Such as `telegram:123`.
---@field name string
---@field is_gm boolean Can be assigned at a table.
---@field character Character? The one that the player acts as, alive or dead.
---@field characters fun(self: Player): Character[]
---@field tell fun(self: Player, template: Template, values?: Values, options?: MessageOptions) Always private.

---@class Encounter: Record
---@field place PlaceInstance
---@field round integer
---@field acting Character?
---@field order fun(self: Encounter): Character[]
---@field count fun(self: Encounter, member: Character): number?
---@field has_acted fun(self: Encounter, member: Character): boolean In this round.
---@field add fun(self: Encounter, member: Character, options?: { count?: number, before?: Character, after?: Character, acted?: boolean }) Adds or moves a member, behind equal counts. No turn is skipped or repeated.
---@field remove fun(self: Encounter, member: Character) If it had the turn, nobody has until `next`.
---@field next fun(self: Encounter, options?: { pause?: boolean, to?: Character }) Passes the turn, over the dead. `pause` skips the end of this turn. `to` moves a member here and gives it the turn, or the rest of a paused one.
---@field finish fun(self: Encounter)

--- The `ctx` of a command.
---@class Context
---@field player Player
---@field character Character The one that the player acts as. Nil if there is none, which `who = "characters"` rules out.
---@field place PlaceInstance
---@field is_gm boolean Admins count.
---@field is_admin boolean
---@field pressed boolean Whether a button sent it.
---@field command Definition Nil for a stale button.
---@field reply fun(self: Context, template: Template, values?: Values, options?: MessageOptions) At a table, everyone sees it unless it is private.
---@field commands fun(self: Context): Definition[] Those that help lists for this player.
---@field read fun(self: Context, type: string, text: string): any Reads text as an argument of that type, or refuses the command.

--- ## Globals

--- The global `game`. At a table, it reaches that table alone. It cannot be used while a file loads.
---@class Game
---@field data Values Like a record's `data`.
---@field is_table fun(): boolean
---@field now fun(): number The clock, in seconds.
---@field cycle fun(): number In seconds.
---@field duration fun(text: string): Span
---@field pass fun(length: string) In a command at a table: moves its clock, running all that falls due.
---@field undo fun(): string? In a command at a table: takes back its last changing command, and returns the verb.
---@field set_timer fun(name: string, after: string, payload?: any)
---@field cancel_timer fun(name: string): boolean
---@field timer fun(name: string): number?
---@field place fun(id?: Id): PlaceInstance Without an id, the start or the table.
---@field places fun(): PlaceInstance[]
---@field players fun(): Player[]
---@field find fun(name: string): Character? The living character of exactly this name, anywhere.
---@field definition fun(kind: string, id: Id): Definition The kind is `effect`, `item`, `stat`, `place`, `creature`, `command` or `rule`.
---@field definitions fun(kind: string): Definition[]
---@field emit fun(event: string, ...: any) Calls the rules' handlers. Name events `PACK:EVENT`.
---@field roll fun(dice: string, options?: { stats?: Bearer }): integer, Roll With `stats`, the dice may name that bearer's stats.
---@field random fun(low?: integer, high?: integer): number Seeded, and the same as `math.random`. `:rolls` does not touch it.
---@field chance fun(odds: number): boolean Odds from 0 to 1.
---@field pick fun(list: any[]): any
---@field text fun(template: string, values?: Values): Text
---@field join fun(list: any[], separator?: string): Text
---@field lines fun(list: any[]): Text
---@field hint fun(typed: string, choices: string[]): string A sentence, after a space, that names the nearest choice.
---@field fold fun(text: string): string Without case, accents, spaces and punctuation.
---@field refuse fun(template: Template, values?: Values, options?: MessageOptions) Stops the command and undoes it. It does not return.
---@field settings fun(): { id: string, name: string, description: string, value: any }[]
---@field configure fun(setting: string, value: any) For this table or world alone. Nil goes back to the config's value.
game = {}

--- The settings of the file's pack and its dependencies.
---@type Values
settings = {}

--- ## Plain tables

--- A definition as scripts see it. It is read-only, and stands for its id wherever one is wanted.
---@class Definition
---@field id string `PACK:NAME`.
---@field key string The bare `NAME`.
---@field kind string
---@field name string
---@field label string The icon and the name.
---@field icon string?
---@field description string?
---@field tags table<string, boolean>
---@field fields Values
---@field missing boolean Its file is gone, and it has none of the keys below.
---@field improvised boolean? From an argument that named an improvised effect, whose `name` this has.
---@field duration string Of an effect.
---@field every string? Of an effect.
---@field ticks boolean Of an effect: whether it has `on_tick`.
---@field implies string[] Of an effect.
---@field cures string[] Of an effect: the ids of the items that cure it.
---@field treats string[] Of an item: the ids of the effects that it cures.
---@field has_use boolean Of an item: whether it has `on_use`.
---@field consumable boolean Of an item.
---@field slot string? Of an item.
---@field exits string[] Of a place.
---@field usage string Of a command.
---@field for_gm boolean Of a command.
---@field args { name: string, type: string, description: string? }[] Of a command.

--- Styled text from `game.text`, `game.join` or `game.lines`. Given to a message in place of a template, it takes no values: the options come second.
---@class Text

---@class MessageOptions
---@field buttons? Button[]
---@field public private? boolean At a table: only for the player concerned.
---@field gm? boolean Only for GMs.
---@field mention? Player At a table: whom a bot pings.
---@field except? Character[] For `announce` in a shared world.
---@field importance? "important"|"normal"|"routine" A bot delivers important messages even after a restart, and merges routine ones.

---@class Button
---@field label Template|Character|ItemInstance
---@field command Id
---@field args? Values Handles, definitions, or text as it would be typed. They are checked when it is pressed.

---@class ApplyOptions
---@field duration? string
---@field source? Character
---@field fields? Values
---@field name? string For an improvised effect. Each name stacks by itself.
---@field modifiers? { stat: Id, add: number, type?: string }[] For an improvised effect.

---@class SpawnOptions
---@field name? string Needed without a creature.
---@field creature? Id
---@field player? Player
---@field keeper? Player
---@field hp? integer By default, `max_hp`.
---@field stats? table<string, number>
---@field hidden? boolean

--- Whatever else was given to `damage` or `heal` is here too.
---@class Hit
---@field [string] any
---@field amount number
---@field effect EffectInstance? The effect whose hook dealt it.
---@field source Character? By convention, who dealt it.
---@field kind string? By convention, `attack` for a blow.

---@class HpChange
---@field from integer
---@field to integer
---@field hit Hit?

---@class Application
---@field effect string Can be changed to another effect's id.
---@field definition Definition
---@field target any
---@field source Character? Can be changed.
---@field duration string Can be changed.
---@field fields Values Can be changed.
---@field cancel? boolean|string Set it to stop the effect. Text is the reason that `apply` returns.

---@class DigestLine
---@field definition Definition
---@field name string
---@field hp integer Negative for damage.
---@field stacks integer

---@class Refusal
---@field reason "no_character"|"dead"|"blocked"|"fighting"|"stale"
---@field effect EffectInstance? The one that blocks.

---@class Span
---@field unit "ticks"|"rounds"|"seconds"|"turn"|"forever"
---@field amount number
---@field text string As players read it.

---@class Explanation
---@field base number
---@field total number
---@field parts Part[]

---@class Part
---@field label string
---@field add? number
---@field multiply? number
---@field at_least? number
---@field at_most? number
---@field type? string
---@field ignored? string Why it does not count.

---@class Roll
---@field shown string The expression with each die.
---@field faces integer[] The dice that count.
---@field comment string
---@field used_stats boolean Whether `shown` gives a stat away.
