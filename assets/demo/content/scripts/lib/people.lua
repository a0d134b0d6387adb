-- Choosing another player, from all who are online.

local act = require("menu")

local people = {}

local LISTED = 32 -- as many as players() gives

-- choose asks a question, and calls the action named next with the answer's who and name.
function people.choose(player, question, next, prefix)
  local found, options = players(prefix), {}
  for _, other in ipairs(found) do
    if other.player ~= player then
      table.insert(options, { text = other.name, value = { act = next, who = other.player, name = other.name } })
    end
  end
  if #found == LISTED then
    table.insert(options, 1, { text = "Search by name", value = { act = "search", question = question, next = next } })
  end
  if #options > 0 then
    offer(player, question, options)
  else
    tell(player, prefix and "Nobody of that name is in the world." or "Nobody else is in the world just now.")
  end
end

function act.search(player, value)
  if value.text then
    people.choose(player, value.question, value.next, value.text)
  else
    prompt(player, "How does their name begin?", value)
  end
end

return people
