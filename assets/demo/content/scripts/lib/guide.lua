-- What a courier should do next. The objective says it, and the compass points to it.

local career = require("career")

local guide = {}

-- A pupil is one who came with the letter. Their first parcel teaches
-- the controls, a leg at a time. The compass moves it on.
local LEGS = {
  "Take the parcel to %s. Follow the compass, and hold {run} to run.",
  "On the way to %s, gather what grows with {use}: traders buy it. {map} opens your map.",
  "This is %s. Find the postmaster, and press {use} to hand over the parcel.",
}

-- Then come these, each until it is learnt. They stop at the second rank.
local LESSONS = {
  { name = "clothes", record = "tailor", text = "Spend some of your pay. Tailors sell hats, clothes and dyes." },
  { name = "plot", record = "plot", text = "Claim a plot of your own, free. Find a post at the edge of a village, and press {use}." },
  { name = "chest", record = "trader", text = "Your plot could use a chest. Traders sell furniture." },
  { name = "furnish", text = "Stand on your plot, open your pack with {inventory}, and set out the chest." },
}

-- step returns advice, and perhaps a goal: a name, a place, and a record to seek there.
function guide.step(me)
  local parcel, village = (me.parcels or {})[1], me.village
  if me.hunt then
    local hunt = me.hunt
    local text = hunt.stride and "Those plots are taken, so try %s. The compass points out any free one." or "Look for a free plot by %s. The compass points one out."
    return string.format(text, hunt.name), { name = hunt.name, x = hunt.x, y = hunt.y, record = "plot", lesson = "plot" }
  end
  if parcel then
    local text = me.pupil and not me.delivered and LEGS[me.leg or 1] or "Deliver the parcel to %s."
    return string.format(text, parcel.name), { name = parcel.name, x = parcel.x, y = parcel.y, record = "postmaster" }
  end
  if me.pupil and me.delivered and select(2, career.rank(me)) == 1 then
    for _, lesson in ipairs(LESSONS) do
      local plot = (me.plots or {})[1]
      local place = lesson.record and village or plot
      if place and not (me.learnt or {})[lesson.name] then
        return lesson.text, { name = place.name, x = place.x, y = place.y, record = lesson.record, lesson = lesson.name }
      end
    end
  end
  return "Ask any postmaster for a parcel. " .. career.progress(me)
end

-- advise brings a player's objective up to date. It leaves alone one who is no courier.
function guide.advise(player)
  local me = career.of(player)
  if me.enrolled then
    local text, goal = guide.step(me)
    objective(player, text, goal and goal.x, goal and goal.y)
  end
end

function guide.learn(player, lesson)
  local me = career.of(player)
  me.learnt = me.learnt or {}
  me.learnt[lesson] = true
  guide.advise(player)
end

return guide
