-- Use it to mark something nearby. It then points there, wherever that thing goes.

local function draw()
  if not state.mark then
    hud { { text = "Click to mark something" } }
    return
  end
  local here, there = locate(self), locate(state.mark)
  if there.standing == "deleted" then
    hud { { text = state.name .. " is gone", colour = "#e07060" } }
    cancel()
  elseif there.standing == "pending" then
    return
  elseif there.space ~= here.space and not (there.outside_x and here.outside_x) then
    hud { { text = state.name }, { text = "Somewhere else" } }
  else
    local dx, dy, where = there.x - here.x, there.y - here.y, ""
    if there.space ~= here.space then
      dx, dy = there.outside_x - here.outside_x, there.outside_y - here.outside_y
      where = there.space == "exterior" and ", outdoors" or ", indoors"
    end
    hud {
      { text = state.name },
      { arrow = math.atan2(dy, dx) },
      { text = string.format("%.0f m%s", math.sqrt(dx * dx + dy * dy), where) },
    }
  end
end

local function follow()
  if state.mark and wearer() then every(0.25) else cancel() end
  draw()
end

on.attach, on.detach, on.timer = follow, follow, draw

function on.use(player)
  local names = {}
  state.near = {}
  for i, thing in ipairs(find(8)) do
    if i <= 8 then
      state.near[i], names[i] = thing, describe(thing).name
    end
  end
  if #names == 0 then
    tell(player, "There is nothing near enough to mark.")
  else
    offer(player, "What shall it point to?", names)
  end
end

function on.choice(player, number, name)
  state.mark, state.name, state.near = state.near[number], name, nil
  sound("chime")
  follow()
end
