-- Ask for the controls, to go fast and glide. Use them to stop skating or start again.

function on.attach()
  controls { speed = 13, glide = 0.6 }
  ask("controls")
end

function on.grant(player, power, allowed)
  if allowed then sound("whoosh") end
end

function on.use(player)
  if granted("controls") then
    release("controls")
  elseif not ask("controls") then
    tell(player, "Wear them to skate.")
  end
end
