---@meta
-- The Lua API, for editors. docs/lua-api.md is generated from this file.

---@alias Bearer Character|ItemInstance
---@alias AnyBearer Character|ItemInstance|PlaceInstance|World
---@alias Holder Character|PlaceInstance|ItemInstance
---@alias Template string|Text
---@alias Values table<string, any>
---@alias Length string|Span
---@alias Period string|{ setting: string }
---@alias Id string|Definition
---@alias Reason "expired"|"cured"|"removed"|"replaced"|"death"
---@alias TimerHandler fun(owner: any, payload: any)
---@alias Wanted string|string[]|false
---@alias TickHook fun(effect: EffectInstance, target: Character)
---@alias EffectHitHook fun(effect: EffectInstance, target: Character, hit: Hit)
---@alias DealHook fun(effect: EffectInstance, dealer: Character, target: Character, hit: Hit)
---@alias WardHook fun(effect: EffectInstance, target: Character, application: Application)
---@alias EffectCommandHook fun(effect: EffectInstance, target: Character, ctx: Context, args: Values)
---@alias EffectTimerHandler fun(effect: EffectInstance, target: Character, payload: any)
---@alias CommandHook fun(ctx: Context, args: Values)
---@alias HitHook fun(character: Character, hit: Hit)
---@alias HpHook fun(character: Character, change: HpChange)
---@alias ApplicationHook fun(application: Application)
---@alias ApplyHook fun(effect: EffectInstance, target: AnyBearer)
---@alias RemoveHook fun(effect: EffectInstance, target: AnyBearer, reason: Reason, ending: Ending)
---@alias DigestHook fun(character: Character, lines: DigestLine[])
---@alias Amount number|fun(owner: any, bearer: any): number?

--- ## Definitions

--- Keys that every file may give.
---@class Described
---@field name? string Shown to players. Effects, items, places and creatures must have one.
---@field icon? string Shown before the name.
---@field description? string Shown in help. Commands must have one.
---@field tags? string[] Words by which `immune`, `treats`, `cured_by` and scripts pick things out.
---@field aliases? string[] Former ids. Stored records follow them, and players can type them.
---@field hidden? boolean Leaves it out of help, menus, pickers and suggestions, as for a command that only buttons use, or a model for `like`.
---@field gives_way? boolean A shortened name means it only if no other definition fits, and lists have it last.
---@field fields? Values Your own values. An effect's or an item's are defaults that each instance can change.
---@field id? string Only where a file returns a [list](data.md#many-definitions-in-one-file) of definitions.
---@field like? string [Start from](data.md#like) that definition, hooks included.
---@field extends? string The id of a definition to add hooks, list entries and arguments to.
---@field overrides? string The id of a definition whose keys these replace. `false` takes a hook away.

--- A file in `effects/`. The target of its hooks may also be an item, a place or the world: tell the editor with `---@param`.
---@class Effect: Described
---@field duration? string By default `forever`.
---@field bearers? string|string[] Any of `character`, `item`, `place` and `world`. It does not land on others. By default, all.
---@field ends_on? string|string[] [Events and states](effects.md#ending-on-an-event) that end it sooner.
---@field every? string Ticks on this period instead of with its bearer.
---@field speed? fun(effect: EffectInstance, target: Character): number? Read-only. Divides `every`, when it lands and after each tick.
---@field priority? number Among a bearer's effects, the hooks of a higher one run first. By default 0, and equals run oldest first.
---@field stacking? "independent"|"refresh"|"extend"|"add"|"strongest"|"ignore" What applying it again does.
---@field strongest_by? string The field that `strongest` compares. Without it, the oldest counts.
---@field add_by? string The field that `add` sums.
---@field per_source? boolean Stacking is decided for each source apart.
---@field max_stacks? integer Beyond this, the instance that ends soonest is replaced.
---@field modifiers? Modifier[] What it does to stats.
---@field implies? (string|Implication)[] Effects that come along for as long as it lasts.
---@field aura? string|Aura An effect that every living character in the bearer's place has meanwhile.
---@field suppresses? string[] Ids and tags of the bearer's effects that do nothing meanwhile. Their time runs on.
---@field pauses? string[] The same, and their time stands still.
---@field opposes? string[] Ids and tags of its opposites. Whichever comes second ends the first, and does not land.
---@field immune? string[] Ids and tags of effects that cannot land on its bearer.
---@field cured_by? string[] Ids and tags of the items that cure it, whatever their `treats`. No other does.
---@field blocks? string|string[] Kinds or verbs of commands that its bearer cannot use, or `all`.
---@field allows? string[] Exceptions to `blocks`.
---@field outlasts_death? boolean Stays when its bearer dies, and can be applied to the dead.
---@field secret? boolean Only GMs are told of it.
---@field timers? table<string, EffectTimer|EffectTimerHandler> What `effect:set_timer` can set.
---@field events? table<string, fun(effect: EffectInstance, target: Character, ...: any)> A handler for each [event](effects.md#events) of `game.emit`.
---@field version? integer Raise it to have `migrate` run on stored instances.
---@field migrate? fun(fields: Values, from: integer): Values? Changes the fields that were set on an older instance.
---@field on_apply? fun(effect: EffectInstance, target: Character) It has landed.
---@field on_reapply? fun(effect: EffectInstance, target: Character, earlier: Earlier) It was refreshed, extended or added to.
---@field on_tick? TickHook|{ damage?: number|string, heal?: number|string } Each tick. A table [declares a hit](effects.md#ticks), as an amount or the name of a field.
---@field on_remove? fun(effect: EffectInstance, target: Character, reason: Reason, ending: Ending) It is gone. Its fields can still be read.
---@field on_turn_start? fun(effect: EffectInstance, target: Character) After the tick that starts the bearer's turn.
---@field on_turn_end? fun(effect: EffectInstance, target: Character) The bearer's turn is ending.
---@field on_damage? EffectHitHook|{ run: EffectHitHook, effects?: Wanted } Damage is about to land. May change `hit.amount`.
---@field after_damage? EffectHitHook|{ run: EffectHitHook, effects?: Wanted } Damage has landed, even if it came to 0, and no rule has yet seen the new HP.
---@field on_deal? DealHook|{ run: DealHook, effects?: Wanted } Its bearer is the `source` of damage that nobody else has seen yet. May change `hit.amount`.
---@field after_deal? DealHook|{ run: DealHook, effects?: Wanted } That damage has landed.
---@field before_apply? WardHook|{ run: WardHook, effects?: Wanted } Another effect is about to land on its bearer, and the rules have let it. May change or cancel it.
---@field on_command? EffectCommandHook|{ run: EffectCommandHook, commands: string|string[] } Its bearer is about to [act](effects.md#commands). May change `args`, or refuse.
---@field on_heal? EffectHitHook|{ run: EffectHitHook, effects?: Wanted } Healing is about to land. May change `hit.amount`.
---@field on_restart? fun(effect: EffectInstance, target: Character) The host has started.

--- Exactly one of `add`, `multiply`, `at_least` and `at_most`, which apply in that order. A function gets the effect or item and the bearer, may only read, and returns nil to not apply.
---@class Modifier
---@field stat string A stat or a group.
---@field add? Amount
---@field multiply? Amount
---@field at_least? Amount
---@field at_most? Amount
---@field type? string Of one type, only the best bonus and the worst penalty count, unless the stat says otherwise.
---@field round_to? integer Then rounds the stat down to a multiple of this.
---@field wearer? boolean For an effect on an item: counts for whoever has the item equipped, not for the item.

---@class Implication
---@field effect string
---@field when? fun(effect: EffectInstance, target: Character): boolean Read-only, and sees only stored effects.

---@class Aura
---@field effect string
---@field to? fun(effect: EffectInstance, other: Character): boolean Read-only, and sees only stored effects. `effect` is the one that has the aura.

--- Like a rule's [Timer](#timer), but its handler gets the effect and its bearer.
---@class EffectTimer
---@field run EffectTimerHandler
---@field every? Period
---@field at? string
---@field aliases? string[]

--- A file in `items/`.
---@class Item: Described
---@field treats? string[] Ids and tags of the effects that `/use` cures one stack of.
---@field slot? string Where it is equipped. One item fits each slot.
---@field stackable? boolean By default, true unless it has a slot.
---@field consumable? boolean Whether `/use` spends it. By default, true unless it has a slot.
---@field modifiers? Modifier[] For whoever has it equipped.
---@field immune? string[] For whoever has it equipped.
---@field stats? table<string, number> The item's own base stats.
---@field cost? table<string, number|fun(item: ItemInstance, user: Character, target: Character): number?> What a use takes of each pool: the item's own if it is among its `stats`, and else the user's.
---@field cooldown? Period How long its user must wait to use another.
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
---@field pool? Pool|boolean Makes it something that is [spent and comes back](packs.md#pools-costs-and-cooldowns).
---@field on_change? fun(character: Character, change: { from: number, to: number }) A living character's value has changed, for whatever reason.
---@field on_shortage? fun(bearer: any, cost: number) A pool cannot pay. May refuse in words of its own.

---@class Pool
---@field size? string The stat that says how much it holds. By default it holds what the bearer's definition gives, or else its `default`.
---@field every? Period How often some comes back.
---@field regain? number|fun(bearer: any): number? How much. By default 1.
---@field refill_on? string|string[] [Events](effects.md#ending-on-an-event) that fill it.
---@field timer? string The name of its timer, by default its own. Give a former timer's name to take over those that are running.

--- A file in `places/`.
---@class Place: Described
---@field start? boolean Where characters begin in a shared world. The last in load order wins.
---@field for_dead? boolean Where places are channels, the dead see this one's and no other. The last in load order wins.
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
---@field who? "everyone"|"characters"|"gm"|"moderator"|"admin" `characters` are players who have one. `gm` and `moderator` include admins.
---@field kind? string What `blocks` and `allows` call it. By default `action`; `core` uses `self` for looking at oneself. A mute stops `speech`, and those who ignore its sender get nothing of it.
---@field despite? "all"|("dead"|"blocked"|"fighting"|"all"|"banned")[] The states in which it is allowed all the same. `all` does not cover a ban.
---@field world? "shared"|"tables" The one kind of world that has it.
---@field plain_text? boolean Receives lines that are not commands.
---@field section? string The heading that `/help` lists it under.
---@field subcommand_of? string On Discord, which allows 100 commands, it is a subcommand of this name.
---@field back? string The label of a button that runs it, for leaving a picker or a message with the option `back`. The last in load order wins.
---@field paged? boolean Where `all` is [a crowd](packs.md#a-command-for-everyone), it runs once for each page of its targets.
---@field vault? boolean Lets its scripts use the caller's [vault](packs.md#the-vault).
---@field board? boolean At a table, a bot keeps its public reply current by running it again, without arguments, after each change.
---@field cost? table<string, number|fun(ctx: Context, args: Values): number?> What it takes of each of its actor's pools. A function may only read.
---@field cooldown? Period How long its actor must wait to use it again.
---@field actor? fun(ctx: Context, args: Values): Character? Read-only. Who pays, and whose effects' `on_command` runs. By default, `ctx.character`.
---@field before? fun(ctx: Context, args: Values) Runs first, and may change `args`. For packs that extend the command.
---@field run? fun(ctx: Context, args: Values): any Required. What it returns is the result of `ctx:call`.
---@field after? fun(ctx: Context, args: Values, result: any) Runs last, with what `run` returned.

---@class Argument
---@field name string Its key in `args`.
---@field type "text"|"paste"|"name"|"number"|"integer"|"dice"|"flag"|"duration"|"choice"|"character"|"characters"|"bearers"|"item"|"effect_instance"|"player"|"person"|"effect"|"item_type"|"stat"|"place"|"creature"|"command"|"pairs"
---@field description? string Shown by `/help VERB`.
---@field prompt? string|fun(ctx: Context): Template What the host asks when it is missing. A function may only read.
---@field keyword? string The word that introduces it, such as `for`. It can then stand anywhere.
---@field optional? boolean
---@field default? any Makes it optional.
---@field min? number
---@field max? number
---@field choices? string[]|fun(ctx: Context): any[] Words, handles, definitions or `{ label, value }`. A `choice` must be one of them, and `dice` may have them as labels. For other types they are the buttons that are offered when it is missing.
---@field in_place? boolean For an `item`: one lying in the place, or inside one that does.
---@field held_by? string For an `item` that a GM names: the argument whose character is searched first. Without that one, whoever has the turn.
---@field improvised? boolean For an `effect`: the names of improvised effects count too.
---@field signed? boolean For a `duration`: a minus sign is allowed.

--- A file in `rules/`: hooks on the world as a whole. A hook that is written as a table [says when to call it](packs.md#declared-hooks).
---@class Rule: Described
---@field priority? number Higher runs earlier. Equals run in load order.
---@field world? "shared"|"tables" The one kind of world that has it.
---@field timers? table<string, Timer|TimerHandler> Each of the pack's timers, or just its handler.
---@field events? table<string, fun(...: any)> A handler for each event of `game.emit`.
---@field migrations? table<string, Migration|fun()> What to do [once](packs.md#upgrading-a-pack) in each world or table that was played before.
---@field on_load? fun() After every start and reload, and when a table opens. At a table that was not in memory: once, when it is next used.
---@field on_restart? fun() When the host starts on a stored world, or a table is first used after that. Not at a reload.
---@field on_spawn? fun(character: Character)
---@field before_delete? fun(record: Bearer) A character or an item is about to be deleted or used up, and can still be read. Then comes each item that it holds.
---@field on_erase? fun(player: Player) The player is being erased. Delete what the pack keeps about them elsewhere.
---@field on_move? fun(character: Character, from: PlaceInstance, to: PlaceInstance)
---@field on_damage? HitHook|{ run: HitHook, effects?: Wanted } After the effects' own. May change `hit.amount`.
---@field on_heal? HitHook|{ run: HitHook, effects?: Wanted } After the effects' own. May change `hit.amount`.
---@field on_hp_changed? HpHook|{ run: HpHook, effects?: Wanted, hp_at_most?: number } Only while the character is alive.
---@field on_dying? fun(character: Character, death: Values) It has just died, and still has its effects.
---@field on_death? fun(character: Character, death: Values) Once, after its effects have ended. `death` is what `kill` was given.
---@field before_apply? ApplicationHook|{ run: ApplicationHook, effects?: Wanted } May change or cancel it.
---@field on_apply? ApplyHook|{ run: ApplyHook, effects?: Wanted }
---@field on_remove? RemoveHook|{ run: RemoveHook, effects?: Wanted }
---@field on_digest? DigestHook|{ run: DigestHook, when_sent?: boolean } A tick changed the HP of a character that somebody would hear about. Only for messages.
---@field on_encounter_start? fun(encounter: Encounter)
---@field on_encounter_end? fun(encounter: Encounter) The members are free again, and the order can still be read.
---@field on_round? fun(encounter: Encounter) A later round begins.
---@field on_turn_start? fun(encounter: Encounter, character: Character)
---@field on_turn_end? fun(encounter: Encounter, character: Character)
---@field before_command? fun(ctx: Context) After the gate, before the arguments are read. May refuse.
---@field on_command? CommandHook|{ run: CommandHook, commands: string|string[] } After the arguments are read and the actor's effects have seen them. May change `args`, or refuse.
---@field after_command? fun(ctx: Context) The command has run. May refuse, which undoes it.
---@field on_refuse? fun(ctx: Context, refusal: Refusal) The gate has refused. The first rule to reply replaces the host's words. Its changes are undone.
---@field on_target? fun(ctx: Context, name: string): Character[]? Read-only. Gives the members of a group that was named as a target.

--- A timer whose handler fails, or is absent, waits until the rules or a setting change, and runs then.
---@class Timer
---@field run TimerHandler The owner is nil for `game`'s.
---@field every? Period Makes it repeat until it is cancelled. A setting must have `type = "time"`, and running timers follow it.
---@field at? string Makes it repeat each day at this [time of day](packs.md#the-calendar), such as `04:00`.
---@field aliases? string[] Former names. Running timers follow them.

--- Its steps run in this order. All but the first are called for each record of their kind.
---@class Migration
---@field world? fun()
---@field place? fun(place: PlaceInstance)
---@field player? fun(player: Player)
---@field character? fun(character: Character) The dead too.
---@field item? fun(item: ItemInstance)
---@field effect? fun(effect: EffectInstance)
---@field timer? fun(owner: any, name: string, seconds: number, payload: any) Each of this pack's, with the time left. The owner is nil for those of `game`.

--- ## Handles

--- What characters, items, places, players and encounters all have.
---@class Record
---@field id integer Never reused. Two handles of one record are the same value, also as the keys of a table.
---@field exists boolean Once false, anything but `id` is an error.
---@field data Values Stored values, private to the pack of the file that uses them. Stored tables are read-only: assign a new one. [Handles can be stored](packs.md#storing-values).
---@field set_timer fun(self: any, name: string, after?: Length, payload?: any) Sets or replaces a durable timer of a rule's `timers`. By default it is first due by its `every` or `at`.
---@field cancel_timer fun(self: any, name: string): boolean
---@field timer fun(self: any, name: string): number? The seconds left.

--- What characters, items, places and the world have because they bear effects.
---@class Bearing
---@field apply fun(self: any, effect: Id, options?: ApplyOptions): EffectInstance?, string, string? The instance, the outcome, and the reason that a cancelling rule gave. The outcome is `applied`, `refreshed` or `extended` only if the effect landed. Otherwise it is `ignored`, `immune`, `dead`, `opposed`, `unfit`, that reason, or else `cancelled`.
---@field remove fun(self: any, effect: Id, options?: RemoveOptions): integer Removes every instance.
---@field cure fun(self: any, id_or_tag: Id, by?: ItemInstance): integer Like `remove`, but honours `cured_by`.
---@field has fun(self: any, effect: Id): boolean Implied effects and auras count, and suppressed ones do not.
---@field has_tag fun(self: any, tag: string): boolean
---@field stacks fun(self: any, effect: Id): integer Stored instances, dormant ones too.
---@field effects fun(self: any, id_or_tag?: Id): EffectInstance[] Oldest first, then the implied and those of auras. Dormant and secret ones too.
---@field is_immune fun(self: any, effect: Id): boolean
---@field blocked_by fun(self: any, kind: string): EffectInstance? The effect that blocks this kind of command.

--- What characters and items both have.
---@class Statted
---@field stat fun(self: any, stat: Id): number
---@field base fun(self: any, stat: Id): number
---@field set_base fun(self: any, stat: Id, value?: number) Nil goes back to the default.
---@field explain fun(self: any, stat: Id): Explanation
---@field capacity fun(self: any, pool: Id): number What it holds when it is full.
---@field gain fun(self: any, pool: Id, amount: number): number Adds, or with a minus sign takes, as far as the pool allows. Returns the change.
---@field pay fun(self: any, pool: Id, cost: number) Takes that much, or refuses the command.

--- What characters, places and items have because they hold items.
---@class Holding
---@field items fun(self: any, id_or_tag?: Id): ItemInstance[]
---@field give fun(self: any, item: Id, count?: integer, options?: { name?: string, fields?: Values }): ItemInstance Makes new items.

---@class Character: Record, Bearing, Statted, Holding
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
---@field delete fun(self: Character) With its items, effects and timers. Of their hooks, only `before_delete` runs.
---@field cooldown fun(self: Character, command_or_item: Id): number? The seconds until it can use that again.
---@field set_cooldown fun(self: Character, command_or_item: Id, left?: Length) Nil makes it ready.
---@field tell fun(self: Character, template: Template, values?: Values, options?: MessageOptions) To its player or keeper; at a table, to the table.

--- Declared fields are read and assigned as members, as in `item.charges`.
---@class ItemInstance: Record, Bearing, Statted, Holding
---@field [string] any
---@field kind "item"
---@field name string Can be assigned.
---@field count integer
---@field holder Holder
---@field equipped boolean
---@field definition Definition
---@field fields Values Every field, read-only.
---@field move fun(self: ItemInstance, to: Holder, count?: integer): ItemInstance Returns the stack that it is in afterwards.
---@field spend fun(self: ItemInstance, count?: integer) Uses up so many, by default one.
---@field delete fun(self: ItemInstance)
---@field equip fun(self: ItemInstance)
---@field unequip fun(self: ItemInstance)
---@field use fun(self: ItemInstance, user: Character, target?: Character) Pays its `cost`, runs `on_use`, and nothing else.
---@field cures fun(self: ItemInstance, effect: EffectInstance): boolean

--- Declared fields are read and assigned as members, as in `effect.damage`. Assigning nil restores the default.
---@class EffectInstance
---@field [string] any
---@field id integer|string
---@field exists boolean
---@field name string
---@field definition Definition
---@field bearer any A character, an item, a place or the world.
---@field source Character? The causer. For what an aura gives, failing that, whoever has the aura.
---@field implied boolean Implied, or given by an aura. It then has its cause's source and time, and cannot be changed.
---@field from_aura boolean
---@field implied_by EffectInstance? That cause, which is a stored instance.
---@field dormant boolean It is suppressed or paused, a stronger one counts instead, or its definition is gone.
---@field suppressed_by EffectInstance? What suppresses or pauses it.
---@field paused boolean Whether its time stands still.
---@field secret boolean Can be assigned. A message that has it as a value goes to GMs alone.
---@field parent EffectInstance? Can be assigned. It ends when that does.
---@field children fun(self: EffectInstance): EffectInstance[]
---@field remaining Span
---@field age number Seconds since it was applied.
---@field fields Values Every field, read-only.
---@field remove fun(self: EffectInstance, reason?: Reason, options?: RemoveOptions): boolean
---@field prolong fun(self: EffectInstance, by: Length) With a minus sign, shortens it.
---@field set_timer fun(self: EffectInstance, name: string, after?: Length, payload?: any) One of its own `timers`, which goes with it.
---@field cancel_timer fun(self: EffectInstance, name: string): boolean
---@field timer fun(self: EffectInstance, name: string): number? The seconds left.

--- A shared world as a whole, or one table. Its aura reaches every place.
---@class World: Bearing
---@field id integer
---@field exists boolean
---@field kind "world"
---@field name string

---@class PlaceInstance: Record, Bearing, Holding
---@field kind "place"
---@field name string
---@field definition Definition? Nil for a table.
---@field characters fun(self: PlaceInstance, page?: Page): Character[] The living, oldest first. Hidden ones too, unless `page` says otherwise.
---@field count fun(self: PlaceInstance, filter?: Filter): integer Of the living. It costs the same in any crowd.
---@field dead fun(self: PlaceInstance, page?: Page): Character[]
---@field find fun(self: PlaceInstance, name: string): Character? The living character of exactly this name.
---@field encounters fun(self: PlaceInstance): Encounter[]
---@field spawn fun(self: PlaceInstance, options: SpawnOptions): Character
---@field begin fun(self: PlaceInstance, members: (Character|{ character: Character, count: number })[], options?: { round?: integer }): Encounter Nobody has the turn until `next`.
---@field announce fun(self: PlaceInstance, template: Template, values?: Values, options?: MessageOptions)

---@class Player: Record
---@field user string Such as `telegram:123`.
---@field name string
---@field is_gm boolean Can be assigned at a table.
---@field character Character? Can be assigned, among their own. The one that the player acts as, alive or dead.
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

--- The `ctx` of a command: who is calling, and how to answer.
---@class Context
---@field player Player
---@field character Character The one that the player acts as. Nil if there is none, which `who = "characters"` rules out.
---@field place PlaceInstance
---@field is_gm boolean Admins count.
---@field is_admin boolean
---@field is_moderator boolean Admins count.
---@field pressed boolean Whether a button sent it.
---@field answered boolean Whether it goes on with the answer to a question.
---@field targets_left integer? While a `paged` command goes through a crowd: how many come after the page in hand.
---@field named Character[] While `choices` runs: up to 24 within reach whom the typed text or the button may mean. In a crowd, list a page and these.
---@field command Definition Nil for a stale button.
---@field reply fun(self: Context, template: Template, values?: Values, options?: MessageOptions) At a table, everyone sees it unless it is private.
---@field call fun(self: Context, command: Id, args?: Values): any Runs another command as the same player, and returns its result. The gate and the arguments are checked as for a button, and its refusal is this command's.
---@field commands fun(self: Context): Definition[] Those that help lists for this player.
---@field kept fun(self: Context, name: string): any What the caller's [vault](packs.md#the-vault) has under that name.
---@field kept_names fun(self: Context): string[] In order.
---@field keep fun(self: Context, name: string, value: any) Puts it into the vault. Nil takes it out.
---@field language Language The one that the caller reads in private.
---@field choose_language fun(self: Context, code?: string, options?: { table: boolean }) For the caller in every world, or for this table. Nil takes the choice back.
---@field read fun(self: Context, type: string, text: string): any Reads text as an argument of that type, or refuses the command.
---@field check_name fun(self: Context, name: string) Refuses a name that [would mislead](owners.md#names). That of the caller's own character does not count.
---@field silence fun(self: Context, is_silent: boolean) Stops, or starts again, all that shared worlds tell the caller unasked.
---@field ignore fun(self: Context, user: string, is_ignored: boolean)
---@field link_code fun(self: Context): string For `link`, once, within 10 minutes.
---@field link fun(self: Context, code: string): string In shared worlds, the caller will play as the user who was given the code, whom it returns.
---@field unlink fun(self: Context)
---@field send_copy fun(self: Context, template: Template, values?: Values, options?: MessageOptions) Tells the caller in private, with a file of all that is stored about them.

--- ## Globals

--- The global `game`. At a table, it reaches that table alone. It cannot be used while a file loads.
---@class Game
---@field data Values Like a record's `data`.
---@field is_table fun(): boolean
---@field now fun(): number The clock, in seconds.
---@field date fun(): Date The real date, in the world's time zone.
---@field cycle fun(): number In seconds.
---@field duration fun(text: string): Span
---@field pass fun(length: string) In a command at a table: moves its clock, running all that falls due.
---@field undo fun(): string? In a command at a table: takes back its last changing command, and returns the verb.
---@field set_timer fun(name: string, after?: Length, payload?: any)
---@field cancel_timer fun(name: string): boolean
---@field timer fun(name: string): number?
---@field world fun(): World
---@field place fun(id?: Id): PlaceInstance Without an id, the start or the table.
---@field places fun(): PlaceInstance[]
---@field erase fun(user: string) Erases a user from every world once the command has succeeded. Anyone but its sender needs a command with `who = "admin"`.
---@field players fun(): Player[]
---@field account fun(user: string): Account
---@field accounts fun(): string[] The staff, and then the users who are banned or muted.
---@field ban fun(user: string, terms?: SanctionTerms) In a moderator's command. Without terms, lifts it.
---@field mute fun(user: string, terms?: SanctionTerms) The same.
---@field appoint fun(user: string, is_moderator: boolean) In an admin's command.
---@field tell fun(user: string, template: Template, values?: Values, options?: MessageOptions) In private. One who is no player here gets no buttons.
---@field tell_staff fun(template: Template, values?: Values, options?: MessageOptions) The same to every admin and moderator, by default as important.
---@field announce fun(template: Template, values?: Values, options?: MessageOptions) To everybody in a shared world, and every place's channel.
---@field community fun(): { contact: string?, privacy: string?, history: Span } From the [config](config.md#the-community).
---@field history fun(filter: HistoryFilter): HistoryEntry[], integer? In a command: a page of the [history](packs.md#accounts-and-the-history), newest first, and the `before` of the next.
---@field record fun(kind: string, details: { character?: Character, by?: Character|Player, what?: Template, words?: Template, secret?: boolean }) Adds to the history.
---@field find fun(name: string): Character? The living character of exactly this name, anywhere.
---@field definition fun(kind: string, id: Id): Definition The kind is `effect`, `item`, `stat`, `place`, `creature`, `command` or `rule`.
---@field definitions fun(kind: string): Definition[]
---@field emit fun(event: string, ...: any) Calls the rules' handlers, and then the [effects'](effects.md#events). Name events `PACK:EVENT`.
---@field roll fun(dice: string, options?: { stats?: Bearer }): integer, Roll With `stats`, the dice may name that bearer's stats.
---@field random fun(low?: integer, high?: integer): number Seeded, and the same as `math.random`. `:rolls` does not touch it.
---@field chance fun(odds: number): boolean Odds from 0 to 1.
---@field pick fun(list: any[]): any
---@field text fun(template: string, values?: Values): Text
---@field join fun(list: any[], separator?: string): Text
---@field lines fun(list: any[]): Text
---@field secret fun(whole: Template, open?: Template): Text Text that only GMs get. Others get `open` in its place. Without `open`, they get none of the message.
---@field report fun(lines: Template[], most?: integer, unlisted?: integer): Text Like `lines`, but each line keeps its own secret. The open message and the GMs' each have at most 50 lines, or `most`, and the number of the rest, to which `unlisted` is added.
---@field list fun(list: any[], conjunction?: "and"|"or"): Text As in `a, b and c`.
---@field term fun(words: string): Text Words that a pack wrote, to be translated as a value. It works while files load.
---@field verb fun(verb: Id): Text A command with its slash, as the reader types it.
---@field capitals fun(name: string): Text A term in capitals, as help shows an argument.
---@field means fun(typed: string, words: string|string[]): string? The one of these words that the caller has typed, in English or in a language of theirs.
---@field suggestion fun(typed: string, choices: any[]): Text A sentence, after a space, that names the nearest choice or lists them. A string is a term.
---@field hint fun(typed: string, choices: string[]): string The same as a string, which stays in English.
---@field language fun(): Language That of this table, or else of the world.
---@field languages fun(): Language[] All that the world can be read in.
---@field mark fun(): integer The present point among the step's messages, for a message's option `at`.
---@field fold fun(text: string): string Without case, accents, spaces and punctuation.
---@field skeletons fun(text: string): string[] Its folded forms, with one letter standing for all that look like it. Two texts look alike if they share a form.
---@field refuse fun(template: Template, values?: Values, options?: MessageOptions) Stops the command and undoes it. It does not return.
---@field settings fun(): { id: string, name: string, description: string, value: any, choices: string[] }[]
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
---@field hidden boolean
---@field gives_way boolean
---@field missing boolean Its file is gone, and it has none of the keys below.
---@field improvised boolean? From an argument that named an improvised effect, whose `name` this has.
---@field duration string Of an effect.
---@field every string? Of an effect.
---@field ticks boolean Of an effect: whether it has `on_tick`.
---@field implies string[] Of an effect.
---@field add_by string? Of an effect.
---@field aura string? Of an effect: the id of the one that its aura gives.
---@field ends_on string[] Of an effect.
---@field secret boolean Of an effect.
---@field stats table<string, number> Of an item or a creature: its own, by id.
---@field is_pool boolean Of a stat.
---@field cost table<string, number> Of a command or an item: by the id of each pool, without what a function works out.
---@field cooldown string? Of a command or an item, unless it is a setting.
---@field cures string[] Of an effect: the ids of the items that cure it.
---@field treats string[] Of an item: the ids of the effects that it cures.
---@field has_use boolean Of an item: whether it has `on_use`.
---@field consumable boolean Of an item.
---@field slot string? Of an item.
---@field exits string[] Of a place.
---@field for_dead boolean Of a place.
---@field usage string Of a command.
---@field for_gm boolean Of a command: whether it is for GMs, moderators or admins.
---@field section string? Of a command.
---@field args { name: string, type: string, description: string? }[] Of a command.

--- Text from `game.text`, `game.join`, `game.lines`, `game.secret` or `game.report`, which is put into words when it is sent. Given to a message in place of a template, it takes no values: the options come second. It can be stored, unless it holds a secret.
---@class Text

---@class Language
---@field code string Such as `de` or `pt-BR`.
---@field name string What it calls itself.
---@field names string[] All that it can be called, with its code.

--- Picks among the characters of a place. A key that is left out allows either.
---@class Filter
---@field played? boolean Whether it has a player.
---@field creature? boolean Whether it has a definition.
---@field hidden? boolean

--- A part of a place's characters. Its cost depends on `limit`, and not on how many are there.
---@class Page: Filter
---@field limit? integer
---@field after? integer The `id` of the last on the page before.

---@class MessageOptions
---@field buttons? Button[]
---@field back? boolean Adds the button of the command that has `back`, if the caller has a character.
---@field public private? boolean At a table: only for the player concerned. For `announce`: kept out of the place's channel.
---@field gm? boolean The same as `game.secret` around the whole text.
---@field at? integer Puts it where `game.mark` was called, ahead of what hooks have said since.
---@field mention? Player At a table: whom a bot pings.
---@field except? Character[] For `announce` in a shared world.
---@field dead? boolean For `announce` in a shared world: only the dead hear it.
---@field importance? "important"|"normal"|"routine" A bot delivers important messages even after a restart, and merges routine ones, which come without a sound and replace each other.

---@class Button
---@field label Template|Character|ItemInstance
---@field command Id
---@field args? Values Handles, definitions, or text as it would be typed. They are checked when it is pressed.
---@field select? string Buttons with the same text here become one select menu with that prompt, on a platform that has them.
---@field many? boolean Whether several entries of the menu can be chosen. They run as one press, with their list arguments joined.

---@class ApplyOptions
---@field duration? Length
---@field source? Character
---@field parent? EffectInstance It ends when that does, however that happens.
---@field secret? boolean By default, the definition's.
---@field fields? Values
---@field name? string For an improvised effect. Each name stacks by itself.
---@field modifiers? { stat: Id, add: number, type?: string }[] For an improvised effect.

---@class RemoveOptions
---@field by? Character By default the caller's character, in a command or an `on_use`.
---@field item? ItemInstance

--- Who or what ended an effect.
---@class Ending
---@field by Character? Who removed it, or applied what took its place.
---@field item ItemInstance? What cured it.
---@field effect EffectInstance? Its parent, its replacement, or the effect whose hook removed it.
---@field event string? The one of its `ends_on` that came, `parent` or `opposite`.

--- An instance as it was just before it was applied again.
---@class Earlier
---@field fields Values
---@field remaining Span
---@field source Character?

--- What an argument of the type `person` gives. A button takes its character, its player or its user.
---@class Person
---@field name string Of the character, if that was named, and else of the player, or the id.
---@field user string? Nil for a character that nobody plays.
---@field player Player? Nil too for a user who does not play here.
---@field character Character? The one that was named, or else the player's.

--- What holds for a user in every world. A change takes effect once its command has succeeded.
---@class Account: Person
---@field is_admin boolean
---@field is_moderator boolean
---@field is_silent boolean
---@field ban Sanction?
---@field mute Sanction?
---@field ignores string[]
---@field addresses string[] The user, and then one who is linked to them.

---@class Sanction
---@field remaining Span
---@field reason string?

---@class SanctionTerms
---@field duration? Length In real time. By default, `forever`.
---@field reason? string

--- Exactly one of `user`, `character` and `kind`.
---@class HistoryFilter
---@field user? string All of a user's lives in this world.
---@field character? Character
---@field kind? string `died` for players' deaths, `staff` for what staff have done in any world, or a kind of `game.record`.
---@field before? integer
---@field limit? integer At most 200.

---@class HistoryEntry
---@field id integer? Nil for the ticks since the last entry.
---@field kind string `born`, `hp`, `ticks`, `applied`, `expired`, `cured`, `removed`, `replaced`, `gained`, `lost`, `spent`, `moved`, `renamed`, `died`, `revived`, `deleted`, `staff`, or a script's own.
---@field date string As in `2030-12-24`, in the world's time zone.
---@field time string As in `18:30`.
---@field user string?
---@field name string? Of the character, as it was then.
---@field what Text? The effect, item, place, name, verb or cause.
---@field count integer? Of an item.
---@field by Text? Who did it, or the verb of a staff command.
---@field words Text? What else staff or a script gave, or where an item lay.
---@field hp integer? Afterwards.
---@field change integer?
---@field secret boolean Only moderators get such entries.

---@class Date
---@field year integer
---@field month integer
---@field day integer
---@field weekday integer From 1 for Monday to 7.
---@field hour integer
---@field minute integer
---@field second integer
---@field text string The day, as in `2030-12-24`.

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
---@field source Character? Who dealt it, whose effects' `on_deal` and `after_deal` then run.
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
---@field secret boolean Can be changed.
---@field cancel? boolean|string Set it to stop the effect. Text is the reason, which `apply` returns.

---@class DigestLine
---@field definition Definition
---@field name string "Something unknown" for a secret effect.
---@field secret string? The real name of a secret effect. Keep its `definition` from players too.
---@field hp integer Negative for damage.
---@field stacks integer

---@class Refusal
---@field reason "no_character"|"dead"|"blocked"|"fighting"|"stale"
---@field effect EffectInstance? The one that blocks.

--- Wherever a `Length` is wanted, `unit` and `amount` are enough. As a template's value, it is worded for the reader.
---@class Span
---@field unit "ticks"|"rounds"|"seconds"|"turn"|"forever"
---@field amount number
---@field seconds number? Its length outside a fight. Nil for `turn` and `forever`.
---@field text? string In English.

---@class Explanation
---@field base number
---@field total number
---@field parts Part[]

---@class Part
---@field label string|Text "Something unknown" for a secret effect. A formula may give a `Text`, and the host gives a string.
---@field secret? string The real label of a secret effect.
---@field aura? string Whose aura it comes through.
---@field add? number
---@field multiply? number
---@field at_least? number
---@field at_most? number
---@field type? string
---@field ignored? string|Text Why it does not count.
---@field texts? { label: Text, secret: Text?, aura: Text?, ignored: Text? } From `explain`: the same, to be shown to players.

---@class Roll
---@field shown string The expression with each die.
---@field faces integer[] The dice that count.
---@field comment string
---@field terms Term[] What adds up to the total, from the left. Brackets are multiplied out.
---@field used_stats boolean Whether `shown` gives a stat away.

---@class Term
---@field total integer
---@field label string?
---@field has_dice boolean

--- What the simulator shows a [player](sim.md#players).
---@class PlayerTurn
---@field messages string[] What they have been told since their last turn, up to 20.
---@field buttons string[] The labels of the last buttons that they were shown.
---@field commands string[] The verbs that they can type.
---@field refused boolean Whether their last line was.
---@field asked boolean Whether that was only for want of a choice or an answer.
---@field elapsed number The seconds waited so far.
---@field memory any What the function last returned as its second value.

-- What Luau adds to the standard library.

---@type fun(x: number, low: number, high: number): number
math.clamp = nil
---@type fun(x: number): integer
math.round = nil
---@type fun(x: number): integer
math.sign = nil
---@type fun(text: string, separator?: string): string[]
string.split = nil
---@type fun(t: table)
table.clear = nil
---@type fun(list: any[], value: any, from?: integer): integer?
table.find = nil

---@generic T: table
---@param t T
---@return T
function table.clone(t) end

---@generic T: table
---@param t T
---@return T
function table.freeze(t) end
