-- The hunt for a free plot. Nothing can see into a far village, so the compass tries one
-- after another. It keeps its heading and doubles its stride, and so is soon clear of any crowd.

local act, career, guide, land = require("menu"), require("career"), require("guide"), require("land")

local plots = {}

local STRIDE, LONGEST = 190, 1500 -- tiles

-- wanted reports whether a courier's rank allows another plot.
function plots.wanted(me)
  return #(me.plots or {}) < career.rank(me).plots
end

-- suggest adds the option that starts a hunt, for a courier who could use one.
function plots.suggest(me, options)
  if me.enrolled and plots.wanted(me) then
    table.insert(options, { text = "Where can I find a free plot?", sprite = "plot", value = { act = "hunt" } })
  end
end

local function aim(player, village, heading, stride)
  career.of(player).hunt = { name = village.name, x = village.x, y = village.y, heading = heading, stride = stride }
  guide.advise(player)
end

function act.hunt(player)
  local village = landmarks("village", 640)[1]
  if village then aim(player, village) end
  tell(player, village and "Every village has some. Your compass will find you one." or "Nowhere near here.")
end

-- move_on gives up on a village whose plots are taken, and reports whether there is another.
function plots.move_on(player, full)
  local hunt = career.of(player).hunt or {}
  local heading, stride = hunt.heading or random() * 2 * math.pi, hunt.stride or STRIDE
  for _, village in ipairs(landmarks("village", 640, full.x + stride * math.cos(heading), full.y + stride * math.sin(heading))) do
    if not land.same(village, full) then
      aim(player, village, heading, math.min(stride * 2, LONGEST))
      return true
    end
  end
end

return plots
