-- The fields are fragments of web pages.
local html = {}

-- translate: none
local ENTITIES = {
  amp = "&",
  deg = "°",
  eacute = "é",
  frac12 = "1/2",
  frac14 = "1/4",
  gt = ">",
  hellip = "…",
  ldquo = '"',
  lsquo = "'",
  lt = "<",
  mdash = "—",
  minus = "-",
  nbsp = " ",
  ndash = "–",
  quot = '"',
  rdquo = '"',
  rsquo = "'",
  times = "×",
}

---@param name string
---@return string?
local function character(name)
  local code = tonumber(name:match("^#(%d%d?%d?%d?%d?)$") or "")
  return ENTITIES[name] or code and utf8.char(code) or nil
end

--- Each paragraph on its own line, without the raised letters that mark a footnote.
---@param fragment any
---@return string
function html.text(fragment)
  local text =
    tostring(fragment):gsub("<sup>.-</sup>", ""):gsub("</?p%f[%A][^>]*>", "\n"):gsub("</?%a[^>]*>", "")
  -- Some entities lack their semicolon.
  return (text:gsub("&(#?%w+);?", character))
end

return html
