-- Counts a step for each tile that its wearer walks. Use it to start again.

local LOOK, FURTHEST = 0.5, 10 -- Anything further in one look was not walked.

local function draw()
  hud { { text = "Steps: " .. math.floor(state.steps or 0) } }
end

local function measure()
  local here, last = describe(self), state.last
  if last and last.space == here.space then
    local tiles = math.sqrt((here.x - last.x) ^ 2 + (here.y - last.y) ^ 2)
    if tiles <= FURTHEST then
      state.steps = (state.steps or 0) + tiles
    end
  end
  state.last = { x = here.x, y = here.y, space = here.space }
  draw()
end

function on.attach()
  state.last = nil
  measure()
  every(LOOK)
end

function on.detach()
  cancel()
end

on.timer = measure

function on.use()
  state.steps = 0
  draw()
end
