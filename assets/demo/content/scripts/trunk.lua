-- Gives each player one of everything, once. Whoever runs out of room gets the rest later.

local goods = {
  "hair-long", "hair-bun", "shirt-striped", "tunic", "shorts", "boots", "socks", "jacket",
  "gloves", "undershirt", "underpants", "skirt", "tattoo", "bald-cap", "armband", "cape",
  "uniform", "straw-hat", "top-hat", "lantern", "backpack", "stool", "step-counter",
  "compass", "spyglass", "skates", "metronome",
}

function on.use(player)
  local mine = player_state(player)
  if mine.given == #goods then
    tell(player, "You have had one of everything.")
    return
  end
  for i = (mine.given or 0) + 1, #goods do
    local given, why = give(player, goods[i])
    if not given then
      tell(player, "The rest must wait: " .. why .. ".")
      return
    end
    mine.given = i
  end
  sound("chime")
  tell(player, "You find clothes and curious things. Press C to try them on.")
end
