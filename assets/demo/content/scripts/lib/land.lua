-- Where things are.

local land = {}

local WINDS = { "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east" }

-- here returns the script's position outdoors, which indoors is that of the house.
function land.here()
  local place = describe(self)
  return { x = place.outside_x or place.x, y = place.outside_y or place.y }
end

function land.distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

-- way says how to get somewhere, like "190 m east".
function land.way(to)
  local here = land.here()
  local wind = math.floor(math.atan2(to.y - here.y, to.x - here.x) / (math.pi / 4) + 0.5) % 8 + 1
  return string.format("%d m %s", math.floor(land.distance(here, to) / 10 + 0.5) * 10, WINDS[wind])
end

-- village returns the one that the script is in, if any.
function land.village()
  return landmarks("village", 64)[1]
end

-- same reports whether two places are one. Far apart, a name can repeat.
function land.same(a, b)
  return a.name == b.name and land.distance(a, b) < 64
end

-- luck returns a whole number from 1 to n that depends only on the script's place and a salt.
function land.luck(n, salt)
  local here = land.here()
  return (math.floor(here.x) * 7 + math.floor(here.y) * 13 + (salt or 0)) % 1009 % n + 1
end

return land
