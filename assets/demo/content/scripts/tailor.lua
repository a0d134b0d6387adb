-- Explains the things on the tailor's pitch.

local topics = {
  { "What is in the trunk?", "One of everything I make, free to every traveller. Go and open it." },
  { "What is the mannequin for?", "Use it, and it will put on a copy of what you are wearing." },
  { "How do I change my clothes?", "Press C for your wardrobe. You can dye things there, and keep outfits." },
}

local function converse(player, line)
  local questions = {}
  for i, topic in ipairs(topics) do
    questions[i] = topic[1]
  end
  table.insert(questions, "Goodbye.")
  offer(player, line, questions)
end

function on.use(player)
  converse(player, "Good day, " .. describe(player).name .. ". What can I do for you?")
end

function on.choice(player, number)
  if topics[number] then
    converse(player, topics[number][2])
  else
    say("Wear it in good health.")
  end
end
