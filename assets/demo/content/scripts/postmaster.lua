-- Takes in the parcels for a village, pays for them, and hands out others.

local act, career, guide = require("menu"), require("career"), require("guide")
local land, plots, post, signposts = require("land"), require("plots"), require("post"), require("signposts")

-- Only a character that starts with the letter is meant for the post.
function on.joined(player)
  if count(player, "letter") > 0 and not career.of(player).enrolled then
    local me = describe(self)
    objective(player, "Walk to " .. me.name .. ", the postmaster, with {walk}, and press {use} to talk.", me.x, me.y)
  end
end

-- A newcomer gets the nearest village, by the east road if two are as near.
local function first(open)
  local best, here = open[1], land.here()
  for _, village in ipairs(open) do
    if village.x - here.x > village.distance * 0.95 and village.distance < open[1].distance * 1.5 then return village end
  end
  return best
end

-- work offers a short, a middling and a long way, which change with each delivery.
local function work(me)
  local open, options = post.room(me) > 0 and post.destinations(me) or {}, {}
  if #open > 0 and not me.delivered then return { post.option(me, first(open)) } end
  local third = math.ceil(math.min(#open, 12) / 3)
  for part = 0, #open > 0 and 2 or -1 do
    local village = open[part * third + land.luck(third, (me.delivered or 0) + part)]
    if village then table.insert(options, post.option(me, village)) end
  end
  return options
end

local function converse(player, line)
  local me = career.of(player)
  local options = work(me)
  if #(me.parcels or {}) > 0 then
    table.insert(options, { text = "I want to hand a parcel back.", value = { act = "choose_return" } })
  end
  plots.suggest(me, options)
  table.insert(options, "Goodbye.")
  offer(player, line, options, "coin")
end

function on.use(player)
  local me, village, name = career.of(player), land.village(), describe(player).name
  if not village then
    return tell(player, "No post comes this far out.")
  end
  signposts.reach(player, village)
  local news = post.receive(player, village)
  if news then
    converse(player, news)
  elseif not me.enrolled then
    converse(player, "Welcome to " .. village.name .. ", " .. name .. ". We are short of couriers. Carry this, and keep the compass that comes with it.")
  elseif post.room(me) < 1 then
    converse(player, "Your hands are full. Deliver what you have, and there will be more.")
  else
    converse(player, "Good day, " .. name .. ". " .. career.progress(me))
  end
end

function act.choose_return(player)
  local options = {}
  for i, parcel in ipairs(career.of(player).parcels) do
    options[i] = { text = "The one for " .. parcel.name, sprite = "parcel", value = { act = "take_back", name = parcel.name } }
  end
  table.insert(options, "Never mind.")
  offer(player, "No shame in it. Which?", options)
end

function act.take_back(player, value)
  for i, parcel in ipairs(career.of(player).parcels) do
    if parcel.name == value.name then
      local taken = post.surrender(player, i)
      guide.advise(player)
      return converse(player, taken and "Somebody else will take it." or "Put it in your pack first.")
    end
  end
end
