# The globals that packs have, for selene. lua-language-server checks their members.
base: lua51
globals:
  game:
    any: true
  settings:
    any: true
  utf8:
    any: true
  math.clamp:
    any: true
  math.round:
    any: true
  math.sign:
    any: true
  string.split:
    any: true
  table.clear:
    any: true
  table.clone:
    any: true
  table.find:
    any: true
  table.freeze:
    any: true
  table.move:
    any: true
  table.unpack:
    any: true
