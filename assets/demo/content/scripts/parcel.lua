-- Use it to read its label, and to put it first on the compass.

local career, guide = require("career"), require("guide")

function on.use(player)
  local parcels = career.of(player).parcels or {}
  for i, parcel in ipairs(parcels) do
    if parcel.name == state.to then
      table.insert(parcels, 1, table.remove(parcels, i))
      career.of(player).hunt = nil
      guide.advise(player)
      return tell(player, string.format("From %s, to %s. Pay the bearer %d coins.", state.from, state.to, parcel.pay))
    end
  end
  tell(player, "The label has worn away.")
end
