-- Gives its loot to whoever opens it first, and fills again in time.

local REFILL = 20 * 60 -- seconds

local DYES = { "dye-red", "dye-orange", "dye-yellow", "dye-green", "dye-blue", "dye-purple", "dye-pink", "dye-black", "dye-white" }
local RARITIES = { "spectacles", "flower-crown", "scarf", "lantern", "spyglass", "top-hat", "cape", "rug" }

-- A full pack leaves all of the loot in the chest.
local function loot(player, record, n)
  local given, why = give(player, record, n)
  if not given then refuse("you leave it shut: " .. why) end
end

function on.use(player)
  if state.empty then
    return tell(player, "Empty. It may not stay so.")
  end
  loot(player, "coin", 14 + random(26))
  if random(3) == 1 then loot(player, "gem") end
  if random(2) == 1 then loot(player, DYES[random(#DYES)]) end
  if random(6) == 1 then loot(player, RARITIES[random(#RARITIES)]) end
  state.empty = after(REFILL)
  look(1)
  sound("chest")
end

function on.timer()
  state.empty = nil
  look(0)
end
