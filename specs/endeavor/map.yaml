# The map: shipping tracks, cities and the connections between them.

components:
  Region:
    stand_ins: The length of each shipping track.
    table: tables/regions.csv
    fields:
      spaces: int
      track:
        text: Whose marker is on space 1, 2 and so on.
        type: list of Player
        capacity: 12
      tokens: {type: pile of Token, text: "Those on the free spaces, the lowest space first."}
      sea: int by Player
  City:
    stand_ins: The overseas cities, the Glory of each city, and every connection.
    graph: true
    table: tables/cities.csv
    fields:
      region: Region
      glory: int
      holder: optional Player
      token: slot of Token
  Connection:
    sides_of: City
    fields: {token: slot of Token}
  Table:
    fields: {bag: zone of Token}

actions:
  ship:
    text: EN-20, EN-21, EN-23. Put a marker, for good, on a region's track or else its open sea.
    in: [first_action, second_action]
    args: {region: overseas}
    if: may(Deed.ship) and same_region(region)
    do: |
      begin(Deed.ship, region)
      if is_open(region):
        region.sea[me] += 1
      else:
        region.track += [me]
        move 1 from region.tokens to me.tokens
        if is_open(region): appoint_governor(region)
  occupy:
    text: EN-24. Put a marker on an empty city.
    in: [first_action, second_action]
    args: {city: empty_cities}
    if: may(Deed.occupy) and same_region(city.region)
    do: |
      begin(Deed.occupy, city.region)
      take_city(city)
  attack:
    text: EN-25, EN-28. Take a rival's city. Each side loses a marker to its supply, and no more.
    in: [first_action, second_action]
    args: {city: rival_cities}
    if: may(Deed.attack) and same_region(city.region)
    do: |
      begin(Deed.attack, city.region)
      me.supply += 1
      city.holder.supply += 1
      take_city(city)

effects:
  deal_tokens:
    text: EN-1. A random token goes on each track space, city and connection.
    do: |
      move Token to bag
      for region in Region: move region.spaces from bag to region.tokens
      for city in City: move 1 from bag to city.token
      for connection in Connection: move 1 from bag to connection.token
  appoint_governor:
    text: EN-22. Most markers on the track wins. In a tie, the one who is furthest along it.
    args: {region: Region}
    do: |
      let leader = max(reversed(region.track) by count(region.track[it]))
      move Card where it.governor and it.deck.region == region to leader.cards
  take_city:
    text: EN-24, EN-27. Take any token on the city, and on each connection that it completes.
    args: {city: City}
    do: |
      city.holder = me
      move city.token to me.tokens
      for connection in touching(city, Connection) where controls(me, it):
        move connection.token to me.tokens

values:
  overseas: Region where it != europe
  is_open:
    text: EN-6. A region is open once its track is full. Europe has no track.
    args: {region: Region}
    is: count(region.track) == region.spaces
  presence:
    text: EN-7. A player's markers on a region's track, open sea and cities.
    args: {player: Player, region: Region}
    is: >
      count(region.track[player]) + region.sea[player]
      + count(cities_of(player) where it.region == region)
  within_reach:
    text: EN-24, EN-26. Europe, or an open region where you have presence.
    args: {region: Region}
    is: region == europe or (is_open(region) and presence(me, region) > 0)
  empty_cities: City where not it.holder and within_reach(it.region)
  rival_cities: City where it.holder and it.holder != me and within_reach(it.region)
  cities_of:
    args: {player: Player}
    is: City where it.holder == player
  controls:
    text: EN-27. A connection is yours while both of its cities are.
    args: {player: Player, connection: Connection}
    is: all(city.holder == player for city in touching(connection, City))

invariants:
  a_track_space_has_a_marker_or_a_token: >
    all(count(region.track) + count(region.tokens) == region.spaces for region in Region)
  a_city_has_a_marker_or_a_token: all((not city.holder) != (not city.token) for city in City)
  held_cities_are_in_open_regions: all(is_open(city.region) for city in City where it.holder)
  closed_seas_are_empty: all(is_open(region) or sum(region.sea) == 0 for region in Region)
  controlled_connections_have_no_token: >
    not any(each.token and controls(player, each) for each in Connection for player in players)
  every_token_is_dealt: not bag
