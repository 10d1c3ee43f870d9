local copies = require("tracker.lib.copies")
local counters = require("tracker.lib.counters")
local effects = require("core.lib.effects")
local marks = require("tracker.lib.marks")
local library = require("tracker.lib.library")
local permissions = require("tracker.lib.permissions")
local roster = require("tracker.lib.roster")
local sheets = require("tracker.lib.sheets")
local targets = require("core.lib.targets")
local threats = require("tracker.lib.threats")
local traits = require("tracker.lib.traits")

--- Makes the creatures, from the library's sheet of that name if there is one.
---@param ctx Context
---@param args Values
---@param summoner Character
---@return Character[]
local function create(ctx, args, summoner)
  local names, stem = copies.names(ctx, args.name, args.stats)
  local typed, newcomer = traits.newcomer(ctx, args.stats)
  local kept, made, player = library.get(ctx, stem), {}, summoner.player
  if kept == nil and newcomer.hp == nil and newcomer.stats["core:max_hp"] == nil then
    game.refuse(
      "Give {name} its figures, such as hp=13 ac=14, or keep a sheet of that name first.",
      { name = stem }
    )
  elseif #names == 1 and ctx.place:find(names[1]) then
    names = copies.numbered(ctx, stem, 1)
  end
  local played = player and player.character
  newcomer.player, newcomer.party = player or false, roster.profile(summoner).party
  newcomer.group, newcomer.hidden = #names > 1 and names[1] or nil, summoner.hidden
  for position, name in ipairs(names) do
    made[position] = sheets.create(ctx, name, kept or {}, newcomer)
    sheets.write(made[position], typed)
  end
  if player then
    player.character = played
  end
  return made
end

---@type Command
return {
  description = "Call up creatures that act right after their summoner, and leave on time",
  subcommand_of = "table",
  world = "tables",
  tags = permissions.SPENDING,
  despite = "all",
  vault = true,
  args = {
    { name = "name", type = "name", description = "Wolf x2 calls two" },
    {
      name = "stats",
      type = "pairs",
      optional = true,
      description = "As for /add. A sheet that you have kept needs none",
    },
    { name = "duration", type = "duration", keyword = "for", optional = true },
    { name = "source", type = "character", keyword = "by", optional = true },
    threats.SPELL,
    counters.SPENDING,
  },
  run = function(ctx, args)
    if not ctx.is_gm and not settings.players_summon then
      game.refuse("Only the GM can summon at this table.")
    end
    local summoner = permissions.actor(ctx, args.source)
    permissions.check_able(summoner)
    local encounter, ahead = summoner.encounter, summoner
    args.made, args.landed = create(ctx, args, summoner), {}
    targets.each(ctx, args.made, function(creature)
      local effect = creature:apply("summoned", { duration = args.duration, source = summoner })
        or game.refuse("{name} cannot be summoned.", { name = creature })
      table.insert(args.landed, effect)
      marks.set(effect, { level = args.spell_level })
      if encounter then
        encounter:add(
          creature,
          { after = ahead, acted = not summoner.acting and encounter:has_acted(summoner) }
        )
        game.emit("tracker:entered", encounter, creature)
        ahead = creature
      end
      return "🐾 {summoner} summons **{target}** ({health}, {time}).",
        { summoner = summoner, time = effects.time_left(effect) }
    end)
    return args.made
  end,
}
