# Buildings, their houses, and roads.
phases:
  kept_buildings:
    text: CC-29. After the market, each player in order may place buildings from earlier rounds.
    turns: order
    steps: [unpacking]
  unpacking:
    prompt: You may place a building that you kept, or pass.
    optional: true
    repeat: forever
  siting:
    text: CC-24, CC-30. Lay any roads and pick a parcel for the building, or pass to keep it.
    prompt: >-
      Put the {in_hand} on an empty parcel of yours, laying roads first if it needs one. Pass to
      keep it.
    if: empty_parcels
    optional: true
    until: not in_hand
  housing:
    text: CC-27, CC-30. Lay any roads and place the house. Without one, the building is not placed.
    prompt: Your {in_hand} brings a house. Put that on an empty parcel beside a road.
    until: not in_hand or not house_sites(site)
  asking:
    text: CC-28. A rival says whether the house may go on their parcel.
    prompt: A rival wants to put a house on your parcel. Do you allow it?
    args: {parcel: Parcel}
    turns: parcel.owner
  last_roads:
    text: CC-30. Before the scoring, each player in order may lay their roads.
    turns: order
    steps: [paving]
  paving:
    prompt: You may lay your remaining roads, or pass.
    optional: true
    repeat: forever

actions:
  unpack:
    text: CC-29. Take up a building that you kept. Placing it is free.
    in: unpacking
    args: {building: distinct(me.kept)}
    if: empty_parcels and (me.roads > 0 or any(suits(building, parcel) for parcel in empty_parcels))
    do: place_or_keep(building)
  build:
    text: CC-25. A building goes on an empty parcel of your own.
    in: siting
    args: {parcel: empty_parcels}
    if: suits(in_hand, parcel)
    do: |
      site = parcel
      if in_hand.in_town: run housing
      else: erect()
      site = none
  house:
    text: CC-27, CC-28. The house needs the consent of a rival who owns its parcel.
    in: housing
    args: {parcel: house_sites(site)}
    do: |
      if is_rivals(parcel): run asking(parcel)
      if not is_refused(in_hand, parcel):
        put(house, parcel)
        erect()
  consent: {in: asking}
  refuse:
    text: CC-28. You are not asked again for this building in this round.
    in: asking
    do: in_hand.refused_by += [me]
  road:
    text: CC-30. Lay a road on a free side that shares a corner with a road.
    in: [siting, housing, paving]
    args: {side: Side where not it.road}
    if: road_cost(side) <= me.roads and any(other.road for other in neighbours(side))
    do: |
      me.roads -= road_cost(side)
      side.road = true

effects:
  place_or_keep:
    text: CC-24, CC-29. A building that is not placed at once waits for a later round.
    args: {building: Tile}
    do: |
      move building to in_hand
      run siting
      if in_hand:
        if empty_parcels: log "{me} keeps the {in_hand} for a later round"
        else: log "{me} has no empty parcel, and so keeps the {in_hand}"
        move in_hand to me.waiting
  erect:
    text: CC-25, CC-35. It goes up. A church sends home the attackers of all that it protects.
    do: |
      move in_hand to site.tile
      if site.tile == church:
        for spot in map_spots where it.parcel in my_buildings and is_protected(it.parcel):
          for attacker in players - [me]: retreat(attacker, spot)

values:
  empty_parcels: my_parcels where is_vacant(it)
  suits:
    text: CC-26, CC-27. All but ranches and mines need a road, and somewhere to put a house.
    args: {building: Tile, parcel: Parcel}
    is: |
      if not building.in_town: return true
      return is_served(parcel) and any(takes_house(building, other) for other in Parcel - [parcel])
  house_sites:
    args: {taken: Parcel}
    is: Parcel where it != taken and takes_house(in_hand, it)
  takes_house:
    text: CC-27. A house needs an empty parcel with a road.
    args: {building: Tile, parcel: Parcel}
    is: is_vacant(parcel) and is_served(parcel) and not is_refused(building, parcel)
  is_refused:
    args: {building: Tile, parcel: Parcel}
    is: parcel.owner in building.refused_by
  is_served:
    text: CC-26. Whether a road runs along one of its sides.
    args: {parcel: Parcel}
    is: any(side.road for side in touching(parcel, Side))
  road_cost: {args: {side: Side}, is: 1}
