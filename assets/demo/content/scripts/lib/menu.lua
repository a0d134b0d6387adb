-- Conversations without state: an option's value names the action that answers it.
--
--   local act = require("menu")
--   function act.greet(player, value) ... end
--   offer(player, "Well?", { { text = "Hello", value = { act = "greet" } }, "Goodbye." })

local actions = {}

function on.choice(player, _, value)
  if type(value) == "table" then actions[value.act](player, value) end
end

function on.reply(player, text, value)
  value.text = text
  actions[value.act](player, value)
end

return actions
