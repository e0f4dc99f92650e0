# Phase 3: the fourteen steps.
phases:
  resolution:
    text: CC-16. The steps resolve in order, one spot at a time.
    steps:
      - supplies                                        # steps 1 to 4
      - parcel_duels                                    # step 5
      - parcel_sales
      - market_sales                                    # step 6
      - kept_buildings
      - payouts                                         # steps 7 to 9
      - grocery                                         # step 10
      - building_income
      - awards                                          # steps 11 to 14
  supplies: resolve_steps(1, 4)
  market_sales: resolve_steps(6, 6)
  payouts: resolve_steps(7, 9)
  awards: resolve_steps(11, 14)
  reward:
    text: CC-19. The winner of a space may take its action, or decline.
    prompt: You won this space. Take its action, or pass.
    args: {winner: Player, space: Spot}
    turns: winner
    optional: true
  parcel_duels:
    text: CC-23. Of those with a duel for a parcel to come, the earliest picks the next one.
    prompt: Pick which of your duels for a parcel is fought next.
    turns: (order where any(spot.cowboys[it] > 0 for spot in disputed_parcels))[:1]
    until: not disputed_parcels
  parcel_sales:
    text: CC-23. After all the duels, each player in order buys any of the parcels that they won.
    turns: order
    do: |
      for spot in wanted_parcels where me in contenders(it): contest(spot)
      run buying_parcels
  buying_parcels:
    prompt: Buy a parcel that your cowboy won (marked ✓), or pass.
    optional: true
    repeat: forever

actions:
  collect:
    text: Take what a space gives for nothing.
    in: reward
    if: space.price == 0
    do: |
      if space == wages: me.money += 4
      elif space == ammunition: me.borrowed_revolvers += 3
      elif space == three_roads: me.roads += 3
      elif space == one_road: me.roads += 1
      elif space == parcel_income: me.money += 2 * count(my_parcels)
      elif space == cowboy_income: me.money += 2 * firepower
      elif space == gambling: me.money += roll(6) + roll(6)
      elif space == parcel_vp: me.points += count(my_parcels) // 2
      elif space == cowboy_vp: me.points += firepower_points
      elif space == estate_vp: me.points += count(my_buildings)
  fight:
    text: CC-23. Duel for a parcel. The highest die plus firepower wins the right to buy it.
    in: parcel_duels
    args: {spot: "disputed_parcels where it.cowboys[me] > 0"}
    do: contest(spot)
  buy_parcel:
    text: CC-22. Buy a parcel that you won.
    in: buying_parcels
    args: {spot: map_spots where it.winner == me and is_available(it.parcel)}
    if: parcel_price(spot.parcel) <= me.money and has_marker
    do: |
      me.money -= parcel_price(spot.parcel)
      spot.parcel.owner = me
  buy_building:
    text: CC-24. Pay the price of the market space, and place its building or keep it.
    in: reward
    if: space.building and building_price(space) <= me.money
    do: |
      me.money -= building_price(space)
      place_or_keep(space.building)
  buy_points:
    text: CC-36. Buy as many points as you like at the price of the space.
    in: reward
    if: space.step == 14 and points * space.price <= me.money
    args: {points: up_to_my_money}
    do: |
      me.money -= points * space.price
      me.points += points

effects:
  resolve_steps:
    args: {from_step: int, to_step: int}
    do: |
      for space in Spot where from_step <= it.step <= to_step: resolve(space)
  resolve:
    text: CC-16, CC-19. Only the winner of a space gets its action.
    args: {space: Spot}
    if: is_occupied(space)
    do: |
      contest(space)
      log "{space.winner} wins {space}"
      run reward(space.winner, space)

values:
  wanted_parcels: map_spots where is_available(it.parcel) and is_occupied(it)
  disputed_parcels: wanted_parcels where is_disputed(it)
  firepower_points: firepower
  has_marker: count(my_parcels) < most_parcels          # CC-22
  parcel_price:
    text: CC-22. $1, and $1 for each tile on the parcel or around it.
    args: {parcel: Parcel}
    is: 1 + count([parcel] + around(parcel) where it.tile)
  building_price: {args: {space: Spot}, is: space.price}
