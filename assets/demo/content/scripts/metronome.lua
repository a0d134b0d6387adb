-- Beats twice a second, wherever it goes. It says its count each minute, and when used.

function on.load()
  every(0.5)
end

function on.timer()
  state.count = (state.count or 0) + 1
  if state.count % 120 == 0 then
    say("Count: " .. state.count)
  end
end

function on.use(player)
  tell(player, "Count: " .. (state.count or 0))
end
