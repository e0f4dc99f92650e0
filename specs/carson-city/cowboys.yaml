# Phase 2: placing cowboys. Then the duels that they fight in phase 3.
phases:
  placing:
    text: CC-10. Going round in order, place a cowboy or pass, until all have passed.
    prompt: >-
      Send a cowboy to a parcel or an action space, or stop for this round. Spaces act once all have
      stopped. If rivals share a space, they duel for it.
    turns: order where not it.has_passed
    until: all(player.has_passed for player in players)
  duel:
    text: CC-17, CC-18. The strongest wins, and the others' cowboys go back to their reserves.
    args: {spot: Spot}
    do: |
      let duellists = contenders(spot)
      log "There is a duel for {spot} between {duellists}"
      run shooting(duellists)
      for each in duellists:
        log "{each} shoots {each.die}, which firepower makes {strength(each, spot)}"
      spot.winner = max((tie_order where it in duellists) by strength(it, spot))
      for loser in duellists - [spot.winner]: lose_duel(loser, spot)
  shooting:
    text: CC-17. Each duellist rolls a die.
    args: {duellists: list of Player}
    turns: duellists
    do: me.die = roll(6)

actions:
  stop:
    text: CC-10, CC-15. Pass for the rest of the round. The sequence of passing is the new order.
    in: placing
    do: |
      me.has_passed = true
      order = order - [me] + [me]
  place:
    text: >-
      CC-10. On a free parcel, he will buy it for $1, and $1 more for each building or mountain
      on or beside it. On a rival's building, he will take half its income; on yours, guard it.
    in: placing
    if: me.reserve > 0
    args: {spot: Spot where may_stand(it)}
    do: |
      me.reserve -= 1
      spot.cowboys[me] += 1
  place_white:
    text: CC-14. Place the white cowboy.
    in: placing
    if: me.has_white
    args: {spot: Spot where white_may_stand(it)}
    do: |
      me.has_white = false
      white_spot = spot

effects:
  contest:
    text: CC-16, CC-18. A lone player wins a spot, and several duel. The winner's cowboys are spent.
    args: {spot: Spot}
    if: is_occupied(spot)
    do: |
      if is_disputed(spot): run duel(spot)
      else: spot.winner = first(contenders(spot))
      spend(spot.winner, spot)
  spend:
    text: CC-18, CC-19. Cowboys go to the supply, whether or not the action is then taken.
    args: {player: Player, spot: Spot}
    do: |
      player.supply += spot.cowboys[player]
      spot.cowboys[player] = 0
      if has_white_on(player, spot): white_spot = none
  lose_duel:
    args: {loser: Player, spot: Spot}
    do: retreat(loser, spot)
  retreat:
    text: CC-18. Cowboys go back to the reserve at once.
    args: {player: Player, spot: Spot}
    do: |
      player.reserve += spot.cowboys[player]
      spot.cowboys[player] = 0

values:
  may_stand: {args: {spot: Spot}, is: is_open(spot) and has_room(spot)}
  white_may_stand:
    text: CC-14. The white cowboy never attacks a building.
    args: {spot: Spot}
    is: is_open(spot) and has_room_for_white(spot) and not is_attack(spot)
  is_open:
    text: CC-11, CC-13, CC-36. An action on offer, an unowned parcel or a building to fight over.
    args: {spot: Spot}
    is: |
      let parcel = spot.parcel
      if parcel: return is_available(parcel) or (has_building(parcel) and not is_protected(parcel))
      if spot.step == 6: return spot.building != none
      return round <= spot.closes_after
  has_room:
    text: CC-12, CC-14. Any number may share a spot, except a single one or the white cowboy's.
    args: {spot: Spot}
    is: spot != white_spot and not (spot.is_single and is_occupied(spot))
  has_room_for_white:
    text: CC-14. The white cowboy joins nobody.
    args: {spot: Spot}
    is: not is_occupied(spot)
  is_attack: {args: {spot: Spot}, is: spot.parcel and is_rivals(spot.parcel)}
  is_occupied: {args: {spot: Spot}, is: spot == white_spot or sum(spot.cowboys) > 0}
  is_disputed: {args: {spot: Spot}, is: count(spot.cowboys where it > 0) > 1}
  has_white_on:
    args: {player: Player, spot: Spot}
    is: spot == white_spot and player.character == sheriff
  contenders:
    text: The players with a cowboy on a spot, in order.
    args: {spot: Spot}
    is: order where spot.cowboys[it] > 0 or has_white_on(it, spot)
  strength:
    text: CC-17. The die, the cowboys who back you, and your revolvers.
    args: {player: Player, spot: Spot}
    is: player.die + backing(player, spot) + revolvers(player)
  backing:
    args: {player: Player, spot: Spot}
    is: spot.cowboys[player]
  tie_order: reversed(order)                            # CC-17. The latest wins a tie.
  revolvers:
    text: CC-20. Those of your buildings on the map, and those that you have for this round.
    args: {player: Player}
    is: |
      let built = Parcel where it.owner == player and it.tile
      return sum(parcel.tile.revolvers for parcel in built) + player.borrowed_revolvers
  in_reserve:
    text: CC-14. The white cowboy counts until it is placed.
    args: {player: Player}
    is: player.reserve + player.has_white
  firepower: in_reserve(me) + revolvers(me)             # CC-21

invariants:
  cowboys_stand_where_there_is_room: |
    all(sum(spot.cowboys) + (spot == white_spot) <= 1
        for spot in (Spot where it.is_single or it == white_spot))
