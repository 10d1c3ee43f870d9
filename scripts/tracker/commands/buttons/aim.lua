-- The step between a power's button and /do.
local pages = require("tracker.lib.pages")
local permissions = require("tracker.lib.permissions")
local powers = require("tracker.lib.powers")
local sides = require("tracker.lib.sides")
local terms = require("tracker.lib.terms")
local ticking = require("tracker.lib.ticking")
local variations = require("tracker.lib.variations")

---@param args Values
---@param label Template|Character
---@param targets Character[]
---@return Button
local function done(args, label, targets)
  return {
    label = label,
    command = "do",
    args = variations.pass(args, { power = args.power, source = args.source, targets = targets }),
  }
end

--- A button for all the creatures, and one for all the players' characters.
---@param args Values
---@param members Character[]
---@param buttons Button[]
local function add_sides(args, members, buttons)
  local played, creatures = {}, {}
  for _, member in ipairs(members) do
    table.insert(member.player and played or creatures, member)
  end
  buttons[#buttons + 1] = #creatures > 1 and done(args, "👹 All creatures", creatures) or nil
  buttons[#buttons + 1] = #played > 1 and done(args, "🧑 All players", played) or nil
end

---@type Command
return {
  description = "Choose whom a power is used on",
  world = "tables",
  hidden = true,
  tags = permissions.ACTING,
  despite = "all",
  args = variations.arguments({
    { name = "power", type = "name" },
    { name = "source", type = "character", keyword = "by" },
    { name = "targets", type = "characters", optional = true },
    { name = "page", type = "integer", min = 1, optional = true },
  }),
  run = function(ctx, args)
    permissions.check_owns(ctx, args.source)
    local power = powers.kept:required(args.source, args.power)
    local members, buttons = sides.targets(ctx, args.source, powers.is_kind(power)), {}
    if power.on == "many" then
      buttons = ticking.buttons("aim", args, members)
      buttons[#buttons + 1] = args.targets and done(args, "✅ Done", args.targets)
      add_sides(args, args.targets and {} or members, buttons)
    else
      local shown, following = pages.slice(members, args.page)
      for position, member in ipairs(shown) do
        buttons[position] = done(args, member, { member })
      end
      local more = variations.pass(args, { power = args.power, source = args.source, page = following })
      buttons[#buttons + 1] = following and { label = "More…", command = "aim", args = more }
    end
    local values = { power = terms.power(power.name), ticked = pages.abridge(args.targets or {}, ", ") }
    ctx:reply(
      args.targets and "{power} on whom? So far: {ticked}." or "{power} on whom?",
      values,
      { buttons = buttons, private = true }
    )
  end,
}
