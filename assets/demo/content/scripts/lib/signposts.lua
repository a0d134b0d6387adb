-- The signposts that a player has reached, latest first.

local land = require("land")

local signposts = {}

local MOST = 120 -- A page has room for no more.

function signposts.of(player)
  return journal(player, "signposts")
end

-- reach notes a place, makes it the player's home, and reports whether it is new.
function signposts.reach(player, place)
  local known, new = signposts.of(player), true
  for i, other in ipairs(known) do
    if other[1] == place.name and land.same(place, { name = other[1], x = other[2], y = other[3] }) then
      table.remove(known, i)
      new = false
      break
    end
  end
  table.insert(known, 1, { place.name, math.floor(place.x), math.floor(place.y) })
  known[MOST + 1] = nil
  home(player, place.x, place.y, "exterior")
  return new
end

return signposts
