local account = require("core.lib.account")

---@param ctx Context
---@param addresses string[]
local function unlink(ctx, addresses)
  if #addresses == 1 then
    game.refuse("This account is linked to no other.")
  end
  ctx:unlink()
  ctx:reply("The link is undone. The character stays with {user}.", { user = addresses[1] })
end

---@param ctx Context
---@param code string
local function link(ctx, code)
  local owner = game.account(ctx:link(code))
  if ctx.character and ctx.character.alive then
    game.refuse(
      "You play {name} here. To keep that character, send /link here, and its code from the other account.",
      { name = ctx.character }
    )
  end
  local values = { name = owner.character or owner.name, user = ctx.player.user }
  ctx:reply("🔗 You now play as **{name}** here too. Notices go to where you last played.", values)
  game.tell(
    owner.user --[[@as string]],
    "🔗 {user} is now linked to you. If that is not you, send /link off.",
    values,
    { importance = "important" }
  )
end

return account.command({
  description = "Play one character from two accounts, such as Telegram and Discord",
  world = "shared",
  args = {
    { name = "code", type = "text", optional = true, description = "From your other account, or off" },
  },
  run = function(ctx, args)
    local addresses = game.account(ctx.player.user).addresses
    if args.code and game.means(args.code, "off") then
      unlink(ctx, addresses)
    elseif args.code then
      link(ctx, args.code)
    elseif #addresses > 1 then
      local undo = { label = "Undo the link", command = "link", args = { code = "off" } }
      ctx:reply("🔗 Linked: {addresses}.", { addresses = addresses }, { buttons = { undo }, back = true })
    else
      ctx:reply(
        "🔗 Within 10 minutes, send this to me from your other account:\n`/link {code}`\n"
          .. "It works once. Show it to nobody: whoever sends it can play your character and erase you.",
        { code = ctx:link_code() }
      )
    end
  end,
})
