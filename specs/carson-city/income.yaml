# Step 10: the buildings pay, and are attacked.
phases:
  building_income:
    text: CC-31. Every building pays, by owner in order, then by row, then by column.
    turns: order
    do: |
      for spot in map_spots where it.parcel.owner == me and has_building(it.parcel): pay_out(spot)
  robbery:
    text: CC-19, CC-33. An attacker who wins a building may take half of its income.
    prompt: You won the fight for this building. Take half of its income, or pass.
    args: {robber: Player, parcel: Parcel}
    turns: robber
    optional: true

actions:
  rob:
    text: CC-33. The attacker's half is rounded down.
    in: robbery
    do: |
      me.money += income(parcel) // 2
      parcel.owner.money -= income(parcel) // 2

effects:
  pay_out:
    text: CC-31, CC-33. The owner defends a building only with cowboys who stand on it.
    args: {spot: Spot}
    do: |
      contest(spot)
      me.money += income(spot.parcel)
      if spot.winner and spot.winner != me:
        log "{spot.winner} may rob {spot.parcel}"
        run robbery(spot.winner, spot.parcel)

values:
  income:
    text: CC-34. The Grocer's doubling comes before an attacker's half.
    args: {parcel: Parcel}
    is: 2 * earnings(parcel) if parcel.is_doubled else earnings(parcel)
  earnings:
    text: CC-31. What a building earns from the map as it is now.
    args: {parcel: Parcel}
    is: |
      let building = parcel.tile
      let from_land = building.per_empty * count(around(parcel) where not it.tile)
      let from_rock = building.per_mountain * count(friendly_tiles(parcel)[mountain])
      let from_town = building.per_unit * (house_units(parcel) + partners(parcel))
      return max(building.least, from_land + from_rock + from_town)
  friendly_tiles:
    text: CC-32. The tiles around a building that are not on a rival's parcel.
    args: {parcel: Parcel}
    is: |
      let friendly = around(parcel) where not it.owner or it.owner == parcel.owner
      return other.tile for other in (friendly where it.tile)
  house_units:
    text: CC-32. A house, ranch or church is 1, and a hotel is 2.
    args: {parcel: Parcel}
    is: sum(tile.units for tile in friendly_tiles(parcel))
  partners:
    text: A drugstore counts all of its owner's ranches, and a bank all of their mines.
    args: {parcel: Parcel}
    is: |
      if not parcel.tile.partner: return 0
      return count(Parcel where it.owner == parcel.owner and it.tile == parcel.tile.partner)
  is_protected:
    text: CC-35. Nobody attacks a church, a prison, or a building beside its owner's church.
    args: {parcel: Parcel}
    is: parcel.tile.is_safe or church in friendly_tiles(parcel)
