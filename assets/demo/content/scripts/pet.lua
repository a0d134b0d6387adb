-- Use it to name it, and after that to pat it. The engine does the following.

local LONGEST = 48 -- bytes of a name

local MOODS = {
  ["pet-dog"] = { "Woof!", "Woof! Woof!", "*wags all over*" },
  ["pet-cat"] = { "Prrr.", "Mrrp?", "*allows it*" },
  ["pet-fox"] = { "Yip!", "*pretends not to enjoy that*", "*checks your pockets*" },
}

function on.use(player)
  local record = describe(self).record
  if not state.named then
    return prompt(player, "What will you call it?")
  end
  local moods = MOODS[record] or { "*looks pleased*" }
  if record == "pet-dog" then sound("bark") end
  say(moods[random(#moods)])
end

function on.reply(player, name)
  if #name > LONGEST then
    prompt(player, "It will never learn all that. Something shorter?")
  elseif rename(name) then
    state.named = true
    on.use(player)
  end
end
