-- Asks for the camera, to look far ahead. Use it to lower it or raise it again.

function on.attach()
  camera { zoom = 0.7, ahead = 8 }
  ask("camera")
end

function on.use(player)
  if granted("camera") then
    release("camera")
  elseif not ask("camera") then
    tell(player, "Wear it to look through it.")
  end
end
