-- In a sandbox it gives each player one of everything, once, and whoever runs out of room
-- gets the rest later. Elsewhere clothes are earned, and it has only a sample of dye.

local goods = {
  "hair-long", "hair-bun", "shirt-striped", "tunic", "shorts", "boots", "socks", "jacket",
  "gloves", "undershirt", "underpants", "skirt", "tattoo", "bald-cap", "armband", "cape",
  "uniform", "straw-hat", "top-hat", "lantern", "backpack", "stool", "step-counter",
  "compass", "spyglass", "skates", "metronome",
}

function on.use(player)
  local mine = player_state(player)
  if not sandbox() then
    if mine.sampled then
      return tell(player, "The rest is the tailor's stock.")
    end
    mine.sampled = give(player, "dye-red")
    return tell(player, mine.sampled and "A free sample of red dye. Try it in your wardrobe." or "You have no room for the sample.")
  end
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
  tell(player, "You find clothes and curious things. Try them on in your wardrobe.")
end
