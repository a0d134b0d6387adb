-- Buys what players gather, and sells tools, furniture and pets. Nothing is both bought
-- and sold, so no round trip makes a profit.

local act, land, shop = require("menu"), require("land"), require("shop")

shop.shelves = {
  {
    title = "Furniture", sprite = "chest",
    line = "Most of it needs a plot of your own to stand on.", thanks = "Set it out from your pack.",
    goods = {
      { "oak-chest", 20, lesson = "chest" }, { "fence-post", 4 }, { "stool", 12 }, { "pot-plant", 18 }, { "flower-box", 25 },
      { "barrel", 15 }, { "rug", 40 }, { "table", 45 }, { "campfire", 80, rank = 2 }, { "lamp-post", 120, rank = 2 },
      { "bed", 150, rank = 3 }, { "bookcase", 220, rank = 3 },
    },
  },
  {
    title = "Tools", sprite = "lantern",
    line = "Everything for the road.", thanks = "Put it on from your pack.",
    goods = {
      { "candle", 4 }, { "bag", 15 }, { "compass", 15 }, { "lantern", 40 }, { "step-counter", 30 }, { "metronome", 50 },
      { "backpack", 90, rank = 2 }, { "spyglass", 180, rank = 2 }, { "skates", 600, rank = 3 },
    },
  },
  {
    title = "Pets", sprite = "dog", wear = attach, once = true,
    line = "They want somebody who walks a lot.", thanks = "It likes you. Go and give it a name.",
    goods = { { "pet-dog", 80 }, { "pet-cat", 150, rank = 2 }, { "pet-fox", 900, rank = 4 } },
  },
}

-- The first six can be in short supply.
local WANTED = {
  { "berries", 1 }, { "apple", 2 }, { "mushroom", 2 }, { "herb", 3 }, { "shell", 2 }, { "crystal", 6 },
  { "acorn", 1 }, { "feather", 1 }, { "bread", 2 }, { "cheese", 3 }, { "gem", 30 },
}

local function worth(player, i)
  local held, each = count(player, WANTED[i][1]), WANTED[i][2] * (i == land.luck(6) and 2 or 1)
  held = math.min(held, 999)
  return held * each, held, each
end

local function appraise(player, line)
  local options, total = {}, 0
  for i, good in ipairs(WANTED) do
    local coins, held, each = worth(player, i)
    local detail = string.format("You have %d, at %d each.", held, each)
    if each > good[2] then detail = detail .. " Scarce here!" end
    if held > 0 or each > good[2] then
      table.insert(options, { record = good[1], detail = detail, price = -coins, disabled = held == 0, value = { act = "sell", i, i } })
    end
    total = total + coins
  end
  table.insert(options, 1, { text = "Sell all of it", price = -total, disabled = total == 0, value = { act = "sell", 1, #WANTED } })
  table.insert(options, { text = "Something else", value = { act = "greet" } })
  offer(player, line, options, "coin")
end

function act.appraise(player)
  appraise(player, "I buy fruit, herbs, shells, crystals, and most else that you can pick up.")
end

function act.sell(player, range)
  local total = 0
  for i = range[1], range[2] do
    local coins, held = worth(player, i)
    if held > 0 and take(player, WANTED[i][1], held) then total = total + coins end
  end
  if total > 0 then
    if not give(player, "coin", total) then refuse("make room in your pack for the coins") end
    sound("coins")
  end
  appraise(player, total .. " coins. A pleasure.")
end

function act.greet(player)
  local options = shop.aisles()
  table.insert(options, { text = "I have things to sell.", sprite = "coin", value = { act = "appraise" } })
  table.insert(options, "Goodbye.")
  offer(player, "Buying or selling, " .. describe(player).name .. "?", options)
end

on.use = act.greet
