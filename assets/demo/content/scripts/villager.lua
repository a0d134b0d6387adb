-- Passes the time of day, knows the way to things, signs for the village's parcels, and
-- now and then has one to send.

local act, career, land = require("menu"), require("career"), require("land")
local plots, post = require("plots"), require("post")

local TIP, SPELL = 6, 600 -- coins, and the seconds between changes of mind

local REMARKS = {
  "My hens lay better when nobody counts them.",
  "The roads go on for ever. My aunt checked, and we still get her letters.",
  "I tried the courier's life. It was the hills I couldn't get on with.",
  "Every trader is short of something, and pays double for it.",
  "They say the old chests fill up again if you leave them a while.",
  "Read every signpost you pass. It will take you back there in a blink.",
  "The post pays for shoe leather. Go by signpost and they know, somehow.",
  "A lantern is worth its price the first time you step into a cave.",
  "I dyed my best shirt green, and now the sheep follow me about.",
  "What you leave on your own plot stays put. What you leave on the road does not.",
  "My neighbour keeps a fox. Or it keeps him.",
  "There's crystal in the caves, for anyone who doesn't mind the drips.",
  "I saw a courier go by on skates once. I heard the hedge, mostly.",
  "Pick a bush bare and it sulks for a minute. Then it forgives you.",
  "Nothing ever happens here. We work hard at that.",
  "Name a stray and it will remember you.",
}

local function greeting(name)
  local now = hour()
  local words = now < 5 and "You're out late, %s." or now < 12 and "Morning, %s." or now < 18 and "Afternoon, %s." or "Evening, %s."
  return string.format(words, name)
end

local function converse(player, line)
  local me, options, spell = career.of(player), {}, math.floor(now() / SPELL)
  if me.delivered and post.room(me) > 0 and land.luck(3, spell) == 1 then
    local open = post.destinations(me)
    if #open > 0 then
      options[1] = post.option(me, open[land.luck(math.min(#open, 5), spell)], TIP)
      line = line .. " Oh, and I have something to send."
    end
  end
  table.insert(options, { text = "Anything worth seeing nearby?", value = { act = "sights" } })
  plots.suggest(me, options)
  table.insert(options, "Goodbye.")
  offer(player, line, options, "coin")
end

function on.use(player)
  local village = land.village()
  local news = village and post.receive(player, village)
  converse(player, news or greeting(describe(player).name) .. " " .. REMARKS[land.luck(#REMARKS, random(3) * 5)])
end

function act.sights(player)
  local cave, ruin, parts = landmarks("cave", 400)[1], landmarks("ruin", 400)[1], {}
  if cave then table.insert(parts, cave.name .. " is a cave " .. land.way(cave) .. ".") end
  if ruin then table.insert(parts, ruin.name .. " lies in ruins " .. land.way(ruin) .. ".") end
  table.insert(parts, #parts > 0 and "Look for an old chest." or "Fields, mostly.")
  offer(player, table.concat(parts, " "), { "Thank you." })
end
