-- Selling to players. A shelf has a title, a line to say, perhaps a function that puts its
-- goods on the buyer, and goods: each a record, a price, and perhaps a rank and a lesson.

local act, career, guide = require("menu"), require("career"), require("guide")

local shop = { shelves = {} }

-- aisles returns an option for each shelf.
function shop.aisles()
  local options = {}
  for i, shelf in ipairs(shop.shelves) do
    options[i] = { text = shelf.title, sprite = shelf.sprite, value = { act = "browse", shelf = i } }
  end
  return options
end

local function show(player, number, line)
  local shelf, coins, options = shop.shelves[number], count(player, "coin"), {}
  local _, rank = career.rank(career.of(player))
  for i, good in ipairs(shelf.goods) do
    local option = { record = good[1], price = good[2], disabled = coins < good[2], value = { act = "buy", shelf = number, good = i } }
    if rank < (good.rank or 1) then
      option.disabled, option.detail = true, "Kept for a " .. career.RANKS[good.rank].title .. "."
    elseif shelf.once and count(player, good[1]) > 0 then
      option.disabled, option.detail = true, "You have one."
    end
    options[i] = option
  end
  table.insert(options, { text = "Something else", value = { act = "greet" } })
  offer(player, line or shelf.line, options, "coin")
end

function act.browse(player, value)
  show(player, value.shelf)
end

function act.buy(player, value)
  local shelf = shop.shelves[value.shelf]
  local good = shelf.goods[value.good]
  if count(player, "coin") < good[2] then
    return show(player, value.shelf, "You are a few coins short.")
  end
  local given, why = give(player, good[1])
  if not given then
    return show(player, value.shelf, "I can't hand it over: " .. why .. ".")
  end
  assert(take(player, "coin", good[2])) -- Failing undoes the sale.
  if shelf.wear then shelf.wear(player, good[1]) end
  if good.lesson or shop.lesson then guide.learn(player, good.lesson or shop.lesson) end
  sound("coins")
  show(player, value.shelf, shelf.thanks)
end

return shop
