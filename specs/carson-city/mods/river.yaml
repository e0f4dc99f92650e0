playspec: 1
mod: river
extends: carson-city
text: A river crosses the map. It enriches mines, and its bridges are worth points.

parameters:
  mountains: {is: 6, range: 0..27}                      # CC-43

components:
  Parcel:
    stand_ins: CC-44. The course of the river is made up.
    table: river-parcels.csv
    fields: {is_river: bool}
  Side:
    stand_ins: CC-44. The crossings follow the made-up river.
    table: river-crossings.csv
    fields: {is_crossing: bool}

triggers:
  no_tiles_on_the_river:
    text: CC-43. So a centre or mountain that is rolled there is rolled again.
    modifies: is_vacant
    is: result and not parcel.is_river
  nobody_owns_the_river:
    text: CC-43. The river cannot be claimed or bought.
    modifies: is_available
    is: result and not parcel.is_river
  panning:
    text: CC-45. A mine beside the river earns $3 more, once.
    modifies: earnings
    if: parcel.tile == mine and any(other.is_river for other in around(parcel))
    is: result + 3
  bridging:
    text: CC-45. A bridge takes 2 roads.
    modifies: road_cost
    if: side.is_crossing
    is: 2

values:
  touches_bridge:
    text: CC-46. Whether a bridge ends at one of its corners.
    args: {parcel: Parcel}
    is: any(side.road and side.is_crossing for side in touching(touching(parcel, Corner), Side))

scoring:
  lines:
    bridges:
      text: CC-46. A tile that touches a bridge scores 3 in place of 2.
      is: count(my_parcels where it.tile and touches_bridge(it))

invariants:
  the_river_stays_clear: not (Parcel where it.is_river and (it.owner or it.tile))

metrics:
  bridges_built: count(Side where it.road and it.is_crossing)
