-- Use it to light it or put it out. It burns its oil, and a candle refills it.

local FULL, SIP = 600, 5 -- seconds of oil

local function shine(lit)
  state.lit = lit
  look(lit and 1 or 0)
  light(lit and 6 or 0, "#ffc070")
  if lit then every(SIP) else cancel() end
end

-- Each sip is paid for before it burns, so putting the lantern out saves none of it.
local function sip()
  state.oil = state.oil - SIP
end

function on.use(player)
  state.oil = state.oil or FULL
  if state.oil == 0 and not state.lit then
    if not take(player, "candle") then
      tell(player, "It is out of oil. A candle would refill it.")
      return
    end
    state.oil = FULL
  end
  sound("click")
  shine(not state.lit)
  if state.lit then sip() end
end

function on.timer()
  if state.oil > 0 then
    sip()
  else
    shine(false)
    say("The flame gutters and dies.")
  end
end
