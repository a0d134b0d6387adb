-- Use it from the inventory, or wear it.

function on.use(player)
  state.listens = (state.listens or 0) + 1
  tell(player, "You hear the sea. Times listened: " .. state.listens)
end

function on.attach(wearer)
  tell(wearer, "You feel lucky.")
end
