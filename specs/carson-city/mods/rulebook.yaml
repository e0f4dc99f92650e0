playspec: 1
mod: rulebook
extends: carson-city
text: >-
  Wages and One road pay every cowboy, with no duel; elsewhere you may have only one cowboy on a
  spot. A duel counts your cowboys in reserve, not those on the spot, and the earlier player wins a
  tie. A road need only reach a parcel's corner. The cowboy points space gives 1 for every 2 of
  firepower. The Grocer doubles all their buildings of one type.

triggers:
  one_cowboy_each:
    text: CC-12. Wages and One road hold any number. Other spots hold one cowboy of each player.
    modifies: has_room
    is: spot.is_single or (result and spot.cowboys[me] == 0)
  white_may_share:
    text: CC-12, CC-14. On Wages and One road, the white cowboy is like any other.
    modifies: has_room_for_white
    is: result or spot.is_single
  everyone_is_paid:
    text: CC-12. On Wages and One road there is no duel, and each cowboy is paid.
    instead_of: resolve
    if: space.is_single
    do: |
      for player in contenders(space):
        let workers = space.cowboys[player] + has_white_on(player, space)
        spend(player, space)
        repeat workers: run reward(player, space)
  backed_by_the_reserve:
    text: CC-17. Strength is the die and your firepower.
    modifies: backing
    is: in_reserve(player)
  ties_to_the_earliest:
    text: CC-17. A tie goes to whoever is earliest in the order.
    modifies: tie_order
    is: order
  served_at_a_corner:
    text: CC-26, CC-27. A road need only reach a corner of the parcel.
    modifies: is_served
    is: any(side.road for side in touching(touching(parcel, Corner), Side))
  half_the_firepower:
    text: Step 12 gives a point for every 2 of firepower.
    modifies: firepower_points
    is: result // 2
  double_the_type:
    text: CC-8. The Grocer doubles all of their buildings of the same type.
    after: double
    do: |
      for other in my_buildings where it.tile == parcel.tile: other.is_doubled = true

invariants:
  cowboys_stand_where_there_is_room: |
    all(spot.cowboys[player] + (spot == white_spot) <= 1
        for spot in (Spot where not it.is_single) for player in players)
