-- Handing out parcels and taking them in. The journal is what counts: the item is its token.

local act, career, guide, land = require("menu"), require("career"), require("guide"), require("land")

local post = {}

local WELCOME = 20 -- coins, with the first delivery
local RUNNING, SKATING = 9, 14 -- a little over each speed, in tiles a second
local SQUARE = 24 -- tiles that may lie between a giver or a postmaster and the village's middle

local function label(parcel)
  return { name = "Parcel for " .. parcel.name }
end

-- room returns how many more parcels a courier is trusted with.
function post.room(me)
  return career.rank(me).parcels - #(me.parcels or {})
end

-- destinations lists other villages, nearest first, but for those that the courier is bound for.
function post.destinations(me)
  local open = {}
  for _, village in ipairs(landmarks("village", 640)) do
    local wanted = village.distance > 64
    for _, parcel in ipairs(me.parcels or {}) do
      wanted = wanted and parcel.name ~= village.name
    end
    if wanted then table.insert(open, village) end
  end
  return open
end

-- option offers a parcel for a village. Long ways and high ranks pay better by the metre.
function post.option(me, village, tip)
  local _, rank = career.rank(me)
  local pay = math.floor((village.distance / 10 + (village.distance / 200) ^ 2) * (0.9 + rank / 10)) + (tip or 0)
  return {
    text = "Take a parcel to " .. village.name, detail = land.way(village), sprite = "parcel", price = -pay,
    value = { act = "carry", name = village.name, x = village.x, y = village.y, far = math.floor(village.distance), pay = pay },
  }
end

function act.carry(player, value)
  local me, parcel = career.of(player), label(value)
  parcel.state = { to = value.name, from = describe(self).name }
  if post.room(me) < 1 then return end
  local given, why = give(player, "parcel", parcel)
  if not given then
    tell(player, "I can't hand it over: " .. why .. ".")
    return
  end
  if not me.enrolled then
    me.enrolled, me.pupil = true, take(player, "letter") or nil
    if count(player, "compass") > 0 or give(player, "compass") then attach(player, "compass") end
  end
  value.act, value.since, me.parcels = nil, now(), me.parcels or {}
  table.insert(me.parcels, value)
  me.hunt = nil
  sound("parcel")
  guide.advise(player)
end

-- earned is the pay, less for a parcel that came faster than its courier can go. Signposts
-- and friends therefore never earn more in an hour than the road does.
local function earned(player, parcel)
  local speed = count(player, "skates") > 0 and SKATING or RUNNING
  local covered = (now() - parcel.since) * speed + SQUARE
  return math.max(math.floor(parcel.pay * math.min(covered / parcel.far, 1)), 1)
end

-- surrender takes a courier's ith parcel off them. If its token is gone, the journal will do.
function post.surrender(player, i)
  local parcels = career.of(player).parcels
  local lost = count(player, "parcel") < #parcels
  return (take(player, "parcel", label(parcels[i])) or lost) and table.remove(parcels, i)
end

-- deliver takes in the parcel for a village, if the player has one, and returns what to say.
local function deliver(player, village)
  local me = career.of(player)
  for i, parcel in ipairs(me.parcels or {}) do
    if land.same(parcel, village) then
      local pay, line = earned(player, parcel), "Thank you! That is %d coins."
      local counts = not me.delivered or pay * 2 >= parcel.pay
      if not me.delivered then
        pay, line = pay + WELCOME, "Your first delivery! Here are %d coins, with a little extra to set you up."
      elseif not counts then
        line = "That never came by road, so it won't count towards your rank. Coins for your trouble: %d."
      elseif pay < parcel.pay then
        line = "That came too fast to have come all the way by road. I can pay only %d coins for it."
      end
      if not post.surrender(player, i) then
        return "That parcel is for us, but you are wearing it. Put it in your pack first."
      end
      if not give(player, "coin", pay) then refuse("make room in your pack for the pay") end
      me.delivered, me.leg = (me.delivered or 0) + (counts and 1 or 0), nil
      me.village = { name = village.name, x = village.x, y = village.y }
      sound("delivered")
      return string.format(line, pay)
    end
  end
end

-- promote gives the gift of a rank that has been reached, once there is room for it.
local function promote(player)
  local me = career.of(player)
  local number = (me.honoured or 1) + 1
  local rank = career.RANKS[number]
  if rank and (me.delivered or 0) >= rank.from and give(player, rank.gift) then
    me.honoured = number
    return string.format("You are now a %s, trusted with %d parcels at once. This gift is from all of us.", rank.title, rank.parcels)
  end
end

-- receive does a courier's business in a village, and returns what to say if there was any.
function post.receive(player, village)
  local paid = deliver(player, village)
  local promoted = promote(player)
  guide.advise(player)
  return paid and promoted and paid .. " " .. promoted or paid or promoted
end

return post
