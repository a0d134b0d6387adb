-- A courier's page of the journal, and the ranks that deliveries earn.

local career = {}

career.RANKS = {
  { from = 0, title = "Runner", parcels = 1, plots = 1 },
  { from = 3, title = "Courier", parcels = 2, plots = 1, gift = "courier-cap" },
  { from = 10, title = "Senior courier", parcels = 3, plots = 1, gift = "satchel" },
  { from = 25, title = "Master courier", parcels = 3, plots = 2, gift = "uniform" },
  { from = 60, title = "Legend of the road", parcels = 4, plots = 3, gift = "wizard-hat" },
}

-- of returns a player's page, for reading. Opening it changes nothing.
function career.of(player)
  return journal(player, "courier")
end

-- rank returns a rank, and its number from 1.
function career.rank(me)
  local number = 1
  for i, rank in ipairs(career.RANKS) do
    if (me.delivered or 0) >= rank.from then number = i end
  end
  return career.RANKS[number], number
end

-- progress says how far it is to the next rank.
function career.progress(me)
  local rank, number = career.rank(me)
  local above, done = career.RANKS[number + 1], me.delivered or 0
  if not above then
    return string.format("%s: %d deliveries.", rank.title, done)
  end
  return string.format("%s: %d of %d deliveries to %s.", rank.title, done, above.from, above.title)
end

return career
