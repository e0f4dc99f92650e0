playspec: 1
mod: as-reviewed
extends: carson-city
text: >-
  You may also build on unowned land, or on a rival's if they agree. A building belongs to whoever
  owns its land, and built-on land is not for sale. Over your cash limit, you pay just the excess.

phases:
  siting:
    prompt: >-
      Put the {in_hand} on an empty parcel, laying roads first if it needs one. It will be the
      landowner's. Pass to keep it.
  asking_to_build:
    text: CC-25. A rival says whether the building may go on their parcel.
    prompt: A rival wants to put a building, the {in_hand}, on your parcel at ◉. Do you allow it?
    turns: site.owner

actions:
  build:
    text: CC-25. A building goes on an empty parcel. A rival who owns that has to consent.
    do: |
      site = parcel
      if is_rivals(parcel): run asking_to_build
      if not is_refused(in_hand, parcel):
        if in_hand.in_town: run housing
        else: erect()
      site = none
  consent: {in: [asking, asking_to_build]}
  refuse: {in: [asking, asking_to_build]}
  pay:
    text: CC-38. Pay the excess. Each full $10 is worth a point.
    if: amount == excess

effects:
  erect:
    text: CC-25, CC-35. It goes up. A church sends home the attackers of its landowner's buildings.
    do: |
      move in_hand to site.tile
      if site.tile == church and site.owner:
        for spot in map_spots where it.parcel.owner == site.owner and has_building(it.parcel):
          if is_protected(spot.parcel):
            for attacker in players - [site.owner]: retreat(attacker, spot)

values:
  empty_parcels: Parcel where is_vacant(it)
  is_protected:
    text: CC-35. A church on unowned land guards nobody's buildings.
    is: |
      let own_land = around(parcel) where it.owner == parcel.owner
      return parcel.tile.is_safe or any(other.tile == church for other in own_land)

triggers:
  a_refusal_stands:
    text: CC-25, CC-28. One refusal covers the building and its house, for the round.
    modifies: suits
    is: result and not is_refused(building, parcel)
  only_open_land_is_sold:
    text: CC-11. An unowned parcel with a building is not for sale, and has no income to rob.
    modifies: is_open
    if: spot.parcel and not spot.parcel.owner and has_building(spot.parcel)
    is: false

invariants:
  buildings_are_owned: null
