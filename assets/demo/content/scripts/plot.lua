-- The post of a plot. It keeps who owns the ground and whom they welcome, and its ward
-- has the engine turn everyone else away.

local act, career, guide = require("menu"), require("career"), require("guide")
local land, people, plots = require("land"), require("people"), require("plots")

local TILES, MOST_GUESTS = 5, 16

local function fence()
  local welcome = { state.owner }
  for guest in pairs(state.guests) do table.insert(welcome, guest) end
  assert(ward(TILES, welcome))
  return #welcome - 1
end

local function manage(player, line)
  local options = { { text = "Welcome a guest", disabled = fence() >= MOST_GUESTS, value = { act = "guests" } } }
  for guest, name in pairs(state.guests) do
    table.insert(options, { text = "Stop welcoming " .. name, value = { act = "unwelcome", who = guest } })
  end
  table.insert(options, { text = "Give up this plot", value = { act = "confirm" } })
  table.insert(options, "Leave it as it is.")
  offer(player, line, options)
end

function on.use(player)
  local me = career.of(player)
  if state.owner == player then
    manage(player, "Your plot reaches five tiles each way. Only you and your guests can take, open or put down anything on it.")
  elseif state.owner then
    local options = { "Leave it." }
    plots.suggest(me, options)
    offer(player, state.guests[player] and "You are welcome here." or "This ground is claimed. Look, but leave things be.", options)
  elseif not plots.wanted(me) then
    tell(player, "You have as many plots as your rank allows. A signpost will take you to yours, should you want to give one up.")
  else
    offer(player, "This ground is free to whoever will look after it.", { { text = "Claim it.", value = { act = "claim" } }, "Leave it." })
  end
end

function act.claim(player)
  local me, here = career.of(player), land.here()
  if state.owner then
    return tell(player, "Somebody was quicker.")
  end
  local named, why = rename(describe(player).name .. "'s plot")
  if not named then
    return tell(player, "You cannot claim it: " .. why .. ".")
  end
  state.owner, state.guests, me.plots, me.hunt = player, {}, me.plots or {}, nil
  table.insert(me.plots, { name = "Your plot", x = here.x, y = here.y, post = self })
  fence()
  look(1)
  sound("chime")
  tell(player, "It is yours. Set out furniture from your pack, and it will be here when you come back.")
  guide.learn(player, "plot")
end

-- Only the owner is ever offered what follows, and only the owner can stop being that.

function act.guests(player)
  people.choose(player, "A guest can take, open and move everything here. Whom do you trust?", "welcome")
end

function act.welcome(player, guest)
  state.guests[guest.who] = guest.name
  tell(guest.who, describe(player).name .. " has made you welcome on their plot.")
  manage(player, guest.name .. " is welcome here.")
end

function act.unwelcome(player, guest)
  state.guests[guest.who] = nil
  manage(player, "They are a stranger here again.")
end

function act.confirm(player)
  offer(player, "Anyone could then take what you leave here.", { "Keep it.", { text = "Give it up.", value = { act = "quit" } } })
end

function act.quit(player)
  local mine = career.of(player).plots
  for i, plot in ipairs(mine) do
    if plot.post == self then table.remove(mine, i) end
  end
  state.owner, state.guests = nil, nil
  assert(ward())
  look(0)
  rename("Free plot")
  guide.advise(player)
end
