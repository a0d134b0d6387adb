-- Sends a player to any signpost that they have reached, to their plots, or to a friend.

local act, career, land = require("menu"), require("career"), require("land")
local people, signposts = require("people"), require("signposts")

local PATIENCE, PAUSE = 60, 15 -- seconds that a friend has to answer, and between two requests
local BOTHER, FORBEARANCE = 300, 3 -- seconds that a request weighs on one player, and how many they bear

function on.use(player)
  local post, feet, me = describe(self), describe(player), career.of(player)
  local new = signposts.reach(player, { name = post.name, x = feet.outside_x or feet.x, y = feet.outside_y or feet.y })
  local options = { { text = "Join a friend", value = { act = "friends" } } }
  for _, plot in ipairs(me.plots or {}) do
    table.insert(options, { text = "Your plot", detail = land.way(plot), sprite = "plot", value = { act = "go", plot.x, plot.y + 1 } })
  end
  -- A long list must fit in one handler, so only its head says how far each is.
  for i, known in ipairs(signposts.of(player)) do
    if i > 1 then
      local detail = i <= 20 and land.way { x = known[2], y = known[3] } or nil
      table.insert(options, { text = known[1], detail = detail, sprite = "signpost", value = { act = "go", known[2] + 0.5, known[3] + 0.5 } })
    end
  end
  table.insert(options, "Stay here.")
  if new then sound("chime") end
  offer(player, new and "You can now come back here from any other signpost. Where to?" or "Where to?", options)
end

function act.go(player, place)
  sound("travel")
  teleport(player, place[1], place[2], "exterior")
end

function act.friends(player)
  people.choose(player, "Whom shall it ask?", "ask")
end

-- bother counts a request against a friend, unless they have had too many of late.
local function bother(player, friend)
  local weighs = journal(player, "requests")
  for other, at in pairs(weighs) do
    if at <= now() then weighs[other] = nil end
  end
  local forgotten = (weighs[friend] or now()) + BOTHER
  if forgotten > now() + BOTHER * FORBEARANCE then return false end
  weighs[friend] = forgotten
  return true
end

function act.ask(player, friend)
  local me, name = career.of(player), describe(player).name
  if now() < (me.asked or -PAUSE) + PAUSE then
    return tell(player, "Give them a moment before you ask again.")
  end
  if not bother(player, friend.who) then
    return tell(player, "You have asked " .. friend.name .. " often enough. Leave it a few minutes.")
  end
  -- Declining comes first, so that a stray key lets nobody in.
  local asked = offer(friend.who, name .. " asks to join you where you are.", {
    { text = "Not now.", value = { act = "decline", who = player } },
    { text = "Come along!", value = { act = "accept", who = player, name = name, by = now() + PATIENCE } },
  })
  me.asked = now()
  tell(player, asked and "Wait here for " .. friend.name .. " to answer." or friend.name .. " cannot be asked just now.")
end

function act.decline(friend, asker)
  tell(asker.who, describe(friend).name .. " says not now.")
end

function act.accept(friend, asker)
  local there = describe(friend)
  if now() <= asker.by and teleport(asker.who, there.x, there.y, there.space) then
    sound("travel")
  else
    tell(friend, asker.name .. " is no longer waiting.")
  end
end
