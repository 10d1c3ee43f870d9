---@type Stat
return {
  like = "miss_chance",
  gives_way = true,
  name = "Shots astray",
  description = "The percentage of ranged hits on it that miss all the same.",
}
