-- Points to a courier's next goal. Use it to mark something nearby instead: it then points
-- there, wherever that thing goes.

local career, guide = require("career"), require("guide")

local SIGHT = 32 -- tiles

local function point(name, here, there)
  if there.space ~= here.space and not (there.outside_x and here.outside_x) then
    return hud { { text = name }, { text = "Somewhere else" } }
  end
  local dx, dy, where = there.x - here.x, there.y - here.y, ""
  if there.space ~= here.space then
    dx, dy = there.outside_x - here.outside_x, there.outside_y - here.outside_y
    where = there.space == "exterior" and ", outdoors" or ", indoors"
  end
  local far = math.sqrt(dx * dx + dy * dy)
  hud { { text = name }, { arrow = math.atan2(dy, dx) }, { text = string.format("%.0f m%s", far, where) } }
  return far
end

local function to_mark(here)
  local there = locate(state.mark)
  if there.standing == "deleted" then
    hud { { text = state.name .. " is gone", colour = "#e07060" } }
    cancel()
  elseif there.standing ~= "pending" then
    point(state.name, here, there)
  end
end

-- sought returns the person or free plot that a goal is about, once that is in sight.
local function sought(goal, here)
  if goal.record and (goal.lesson or math.abs(goal.x - here.x) + math.abs(goal.y - here.y) < 2 * SIGHT) then
    for _, thing in ipairs(find(SIGHT, goal.record)) do
      local seen = describe(thing)
      if goal.record ~= "plot" or seen.name == "Free plot" then return seen end
    end
  end
end

-- teach moves the lessons on, since only the compass sees how far its wearer has got. It
-- reports whether the goal has changed.
local function teach(me, goal, far, seen)
  if goal.lesson == "plot" then
    -- Until some post is in sight, the village may be yet to load.
    return not seen and far < 10 and find(SIGHT, "plot")[1] and require("plots").move_on(wearer(), goal)
  end
  if goal.lesson == "furnish" and far < 8 and find(4, "oak-chest")[1] then
    guide.learn(wearer(), "furnish")
    return true
  end
  local leg = me.pupil and not me.delivered and (far < 20 and 3 or far < me.parcels[1].far * 0.6 and 2)
  if leg and leg > (me.leg or 1) then
    me.leg = leg
    guide.advise(wearer())
  end
end

local function draw()
  local here = locate(self)
  if state.mark then return to_mark(here) end
  local me = career.of(wearer())
  local _, goal = guide.step(me)
  if not goal then
    hud { { sprite = "compass" } }
    return cancel()
  end
  local seen = sought(goal, here)
  local there = seen or { x = goal.x, y = goal.y, outside_x = goal.x, outside_y = goal.y, space = "exterior" }
  local far = point(seen and seen.name or goal.name, here, there)
  if far and teach(me, goal, far, seen) then draw() end
end

-- It looks four times a second, and only while it has something to point to.
local function follow()
  if wearer() and describe(wearer()).record == "player" then
    every(0.25)
    draw()
  else
    cancel()
  end
end

on.attach, on.detach, on.timer = follow, follow, draw

function on.journal(_, page)
  if page == "courier" then
    state.mark, state.name = nil, nil
    follow()
  end
end

function on.use(player)
  local options = {}
  if state.mark then options[1] = { text = "Back to my rounds", value = false } end
  for i, thing in ipairs(find(8)) do
    if i <= 8 then
      local name = describe(thing).name
      table.insert(options, { text = name, value = { mark = thing, name = name } })
    end
  end
  if #options == 0 then
    tell(player, "There is nothing near enough to mark.")
  else
    offer(player, "What shall it point to?", options)
  end
end

function on.choice(_, _, choice)
  state.mark, state.name = choice and choice.mark or nil, choice and choice.name or nil
  sound("chime")
  follow()
end
