-- Gives its loot to whoever opens it first, and fills again in time.

local REFILL = 20 * 60 -- seconds

local DYES = { "dye-red", "dye-orange", "dye-yellow", "dye-green", "dye-blue", "dye-purple", "dye-pink", "dye-black", "dye-white" }
local RARITIES = { "spectacles", "flower-crown", "scarf", "lantern", "spyglass", "top-hat", "cape", "rug" }

function on.use(player)
  if state.empty then
    return tell(player, "Empty. It may not stay so.")
  end
  local given, why = give(player, "coin", 14 + random(26))
  if not given then
    return tell(player, "You leave it shut: " .. why .. ".")
  end
  if random(3) == 1 then give(player, "gem") end
  if random(2) == 1 then give(player, DYES[random(#DYES)]) end
  if random(6) == 1 then give(player, RARITIES[random(#RARITIES)]) end
  state.empty = after(REFILL)
  look(1)
  sound("chest")
end

function on.timer()
  state.empty = nil
  look(0)
end
