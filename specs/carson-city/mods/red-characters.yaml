playspec: 1
mod: red-characters
extends: carson-city
text: Each character is played on its normal or its red side for the whole game.

parameters:
  sides:
    text: CC-50. For each character by number, normal, red, or either for a random side.
    is: [either, either, either, either, either, either, either]

components:
  Face: {items: [normal, red, either]}
  Player:
    fields: {bought_revolvers: int}
  Table:
    fields: {face_down: zone of Character}
  Character:
    stand_ins: The red Settler's cash limit is assumed.
    fields: {face: Face = normal}
    items:
      red_sheriff:
        text: CC-50. Pick no fight except to defend a building. Score 3 for each duel that you lose.
        face: red
        number: 1
        cash_limit: 20
        triggers:
          keep_the_peace:
            modifies: may_stand
            if: me == owner and not (spot.parcel and spot.parcel.owner == me)
            is: result and not is_attack(spot) and not contenders(spot) - [me]
          martyr: {after: lose_duel, if: loser == owner, do: owner.points += 3}
      red_banker:
        text: CC-50. Just before the cash limits, you may buy 3, 5 or 7 points.
        face: red
        number: 2
        cash_limit: 60
        triggers:
          invest:
            before: cash_limits
            offer: {points: [3, 5, 7]}
            if: investment(points) <= owner.money
            do: |
              owner.money -= investment(points)
              owner.points += points
      red_grocer:
        text: CC-50. Take $8 now, or a point for each of your houses at the end of the round.
        face: red
        number: 3
        cash_limit: 60
        triggers:
          cash_in: {after: take, if: character == this, offer: {}, do: take_cash()}
          count_houses: {before: round_end, do: "score_tiles(owner, house)"}
      red_coolie:
        text: CC-50. You may buy any building in the market for $5, and the market is restocked.
        face: red
        number: 4
        cash_limit: 30
        triggers:
          bargain:
            after: take
            offer: {space: market where it.building}
            if: character == this and me.money >= 5
            do: |
              me.money -= 5
              place_or_keep(space.building)
              move me.waiting to me.kept
              run restocking
      red_settler:
        text: CC-50. Take $8 now, or a point for each of your mountains at the end of the round.
        face: red
        number: 5
        cash_limit: 30
        triggers:
          cash_in: {after: take, if: character == this, offer: {}, do: take_cash()}
          count_mountains: {before: round_end, do: "score_tiles(owner, mountain)"}
      red_captain:
        text: CC-50. You may buy 1 or 2 revolvers, which you keep for the whole game.
        face: red
        number: 6
        cash_limit: 20
        triggers:
          buy_revolvers:
            after: take
            offer: {number: 1..2}
            if: character == this and revolver_price(number) <= me.money
            do: |
              me.money -= revolver_price(number)
              me.bought_revolvers += number
      red_mercenary:
        text: CC-50. You have 2 more revolvers in this round.
        face: red
        number: 7
        cash_limit: 30
        triggers:
          arm: {after: take, if: character == this, do: me.borrowed_revolvers += 2}

triggers:
  fix_the_sides:
    text: CC-50. One side of each character is left out of the game.
    after: seating
    do: |
      for number in 1..count(sides):
        let face = sides[number - 1]
        if face == either: face = random([normal, red])
        move cast where it.number == number and it.face != face to face_down
  count_bought_revolvers:
    modifies: revolvers
    is: result + player.bought_revolvers

effects:
  score_tiles:
    text: CC-50. A player who did not take the $8 scores 1 for each such tile that they own.
    args: {player: Player, tile: Tile}
    if: not player.has_cashed_in
    do: player.points += count(Parcel where it.owner == player and it.tile == name_of(tile))

values:
  investment:
    args: {points: int}
    is: 3 if points == 3 else 12 if points == 5 else 25
  revolver_price:
    args: {number: int}
    is: 3 if number == 1 else 9
