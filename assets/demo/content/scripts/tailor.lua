-- Sells what is worn, and dyes for it.

local act, shop = require("menu"), require("shop")

shop.lesson = "clothes"
shop.shelves = {
  {
    title = "Hats and trimmings", sprite = "straw-hat", wear = attach, once = true,
    line = "A courier is known by the hat.", thanks = "It suits you.",
    goods = { { "straw-hat", 10 }, { "scarf", 35 }, { "flower-crown", 60 }, { "spectacles", 90, rank = 2 }, { "top-hat", 250, rank = 3 } },
  },
  {
    title = "Clothes", sprite = "tunic", wear = dress,
    line = "All cut for the road.", thanks = "Wear it in good health. What you had on is in your pack.",
    goods = {
      { "socks", 8 }, { "shorts", 20 }, { "tunic", 25 }, { "shirt-striped", 30 }, { "skirt", 30 }, { "apron", 35 }, { "gloves", 40 },
      { "boots", 60 }, { "armband", 45, rank = 2 }, { "dress", 90, rank = 2 }, { "waistcoat", 110, rank = 2 },
      { "jacket", 160, rank = 3 }, { "tattoo", 200, rank = 3 }, { "cape", 500, rank = 4 },
    },
  },
  {
    title = "Hair", sprite = "hair-curly", wear = dress, once = true,
    line = "I cut hair as well as cloth.", thanks = "A new person!",
    goods = { { "hair-short", 15 }, { "bald-cap", 15 }, { "hair-long", 30 }, { "hair-bun", 30 }, { "hair-curly", 30 }, { "hair-ponytail", 30 } },
  },
  {
    title = "Dyes", sprite = "dye-red",
    line = "One pot colours one garment.", thanks = "Use it in your wardrobe.",
    goods = {
      { "dye-red", 8 }, { "dye-orange", 8 }, { "dye-yellow", 8 }, { "dye-green", 8 }, { "dye-blue", 8 },
      { "dye-pink", 15 }, { "dye-white", 15 }, { "dye-black", 30, rank = 2 }, { "dye-purple", 60, rank = 3 },
    },
  },
}

function act.greet(player)
  local options = shop.aisles()
  table.insert(options, "Goodbye.")
  offer(player, "Good day, " .. describe(player).name .. ". What can I do for you?", options)
end

on.use = act.greet
