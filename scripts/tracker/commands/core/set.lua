local health = require("core.lib.health")
local permissions = require("tracker.lib.permissions")
local repeats = require("tracker.lib.repeats")
local roster = require("tracker.lib.roster")
local sheets = require("tracker.lib.sheets")
local traits = require("tracker.lib.traits")

--- The new maximum is `hp` or `max_hp`, and wounds stay as deep as they are.
---@param character Character
---@param given Values
local function raise_max_hp(character, given)
  local max_hp = given.max_hp or given.hp
  given.max_hp, given.hp = max_hp, nil
  if type(max_hp) == "number" and max_hp >= 1 then
    sheets.keeping_wounds(character, function()
      character:set_base("max_hp", max_hp)
    end)
  end
end

---@type Command
return {
  overrides = "core:set",
  description = "Set the HP, base stats, defences, class or party of characters",
  who = "everyone",
  tags = permissions.EDITING,
  args = {
    { name = "name", type = "characters" },
    { name = "stats", type = "pairs", prompt = "Type the stats to set, such as hp=20 max_hp=30." },
    { name = "levelup", type = "flag", description = "hp is the new maximum, and wounds stay" },
  },
  before = function(ctx, args)
    repeats.for_each(ctx, args, "name")
    local character = args.name
    permissions.check_owns(ctx, character)
    if args.levelup then
      raise_max_hp(character, args.stats)
    elseif args.stats.hp and not ctx.is_gm and not settings.players_act then
      game.refuse("Only the GM can change HP at this table.")
    end
    local sheet = traits.take(args.stats)
    sheets.write(character, sheet)
    if sheet.class or sheet.party then
      local profile = roster.profile(character)
      local none = game.term("none")
      local values = { name = character, class = profile.class or none, party = profile.party or none }
      ctx:reply("**{name}**: class {class}, party {party}.", values)
    end
    local changes = traits.describe(character, sheet)
    if #changes > 0 then
      ctx:reply(
        "**{name}**: {changes}.",
        { name = character, changes = changes },
        { private = health.is_secret(character) }
      )
    end
  end,
  after = function(_, args)
    game.emit("tracker:written", args.name)
  end,
}
