# Buildings: taking one, and freeing it of its marker.

parameters:
  top_level:
    text: EN-9, EN-32. The level of which a player may own only one building.
    is: 5
    range: 1..

components:
  Building:
    stand_ins: Most icons and actions. The names, levels and copies are the published ones.
    table: tables/buildings.csv
    fields:
      level: int
      industry: int
      culture: int
      finance: int
      politics: int
      glory: int
      deeds: list of Deed
      both: bool                                # true for "X + Y", false for "X or Y"
  Player:
    fields:
      vacant: {type: zone of Building, text: Buildings with no marker.}
      staffed: {type: zone of Building, text: Buildings with a marker.}
  Table:
    fields: {stock: zone of Building, spare_houses: zone of Building}

actions:
  build:
    text: EN-9, EN-11. Take a building at no cost. It works at once.
    in: building
    args: {choice: buildable}
    do: move choice to me.vacant
  free:
    text: EN-13. Pay one salary.
    in: one_salary
    args: {workplace: me.staffed}
    do: recall_marker(workplace)

effects:
  recall_marker:
    text: The marker on a building goes back to the harbor.
    args: {workplace: Building}
    do: |
      move workplace to me.vacant
      me.harbor += 1

values:
  buildings_of:
    args: {player: Player}
    is: player.vacant + player.staffed
  top_buildings:
    args: {player: Player}
    is: count(buildings_of(player) where it.level == top_level)
  buildable:
    text: EN-9, EN-10. Those up to your build level or, with none left, those of the lowest level.
    is: |
      let allowed = stock where it.level < top_level or top_buildings(me) == 0
      let highest = max(build_level(me), min(each.level for each in allowed))
      return allowed where it.level <= highest

invariants:
  one_top_building_each: all(top_buildings(player) <= 1 for player in players)
  one_building_a_round: >
    all(1 <= count(buildings_of(player)) - rounds_played <= 2 for player in players)
