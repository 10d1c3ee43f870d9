-- For a command that is written, and extended, as one about a single character, though it may be given several.
local repeats = {}

--- Runs the command for each of a list but the last, and leaves that one in `args` for this run.
---@param ctx Context
---@param args Values
---@param key string The argument that has the list.
function repeats.for_each(ctx, args, key)
  local characters = args[key]
  for position = 1, #characters - 1 do
    args[key] = characters[position]
    if args[key].exists then
      ctx:call(ctx.command, args)
    end
  end
  args[key] = characters[#characters]
end

--- The `before` of a command whose list is `owner`.
---@param ctx Context
---@param args Values
function repeats.for_each_owner(ctx, args)
  repeats.for_each(ctx, args, "owner")
end

return repeats
