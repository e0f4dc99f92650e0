playspec: 1
name: five-tribes
text: Bid for turn order, then sow meeples over a grid to win tiles, coins, goods and djinns.
players: 2..4
include: [layout.yaml]

parameters:
  starting_coins: 50                                    # FT-3
  starting_camels: 11 if count(players) == 2 else 8
  markers_each: 2 if count(players) == 2 else 1
  palm_supply: 12
  palace_supply: 10
  spots: [18, 12, 8, 5, 3, 1, 0]                        # the turn track, by price
  set_prices: [0, 1, 3, 7, 13, 21, 30, 40, 50, 60]      # for 0, 1, 2... different goods

phases:
  main:
    steps: [setup, rounds]
  setup:
    text: FT-1, FT-2, FT-4. Deal the tiles, the meeples, the two rows and the bid queue at random.
    do: |
      move Face to box
      move Meeple to bag
      for tile in Tile:
        move 1 from box to tile.face
        move 3 from bag to tile.meeples
      move Card to deck
      move Djinn to djinn_deck
      move Marker to queue
      shuffle deck
      shuffle djinn_deck
      shuffle queue
      refill_rows()
  rounds:
    text: FT-6, FT-45. The round in which the end is triggered is played out.
    steps: [bidding, playing, clean_up]
    until: last_round
  bidding:
    text: FT-7. The markers bid in the order of the queue.
    turns: first(queue).player
    until: not queue
  playing:
    text: FT-10. The dearest marker plays next, and joins the queue for the next bidding.
    turns: next_marker.player
    until: not track
    do: |
      move next_marker to back of queue
      run turn
  clean_up:
    text: FT-34, FT-46. Refill the rows. With no legal move left, the game ends.
    do: |
      refill_rows()
      if not any(can_lift(tile) for tile in Tile): last_round = true

  turn:
    text: FT-11, FT-37. Powers may be used between the steps of a turn.
    steps: [powers, full_move, powers, sale, powers]
  full_move:
    steps: [lifting, sowing, control, powers, tribe_action, powers, tile_action]
  powers:
    text: FT-37. Use any of your djinns' free powers.
    optional: true
    repeat: forever
  lifting:
    text: FT-12, FT-46. With no legal move you trigger the end, and may only use powers and sell.
    if_stuck: |
      last_round = true
      end full_move
  sowing: {until: not hand}
  control:
    text: FT-18, FT-19. Pick up the last meeple's tribe, and claim the tile if that empties it.
    do: |
      move here.meeples[tribe] to hand
      gathered = count(hand)
      if not here.meeples: claim(here)
  tribe_action:
    text: FT-21, FT-22, FT-23, FT-24. Keep Viziers and Elders. The others act, from the bag.
    do: |
      if tribe in [vizier, elder]:
        for meeple in hand: keep(meeple)
      else: move hand to bag
      if tribe == merchant: move gathered from card_row to me.cards
      if tribe == builder: run building
      if tribe == assassin: run killing
  building: {}
  killing: {}
  tile_action:
    text: FT-28, FT-30, FT-31. The final tile acts, whoever owns it.
    do: |
      if here.face == oasis: place_palm(here)
      elif here.face == village: place_palace(here)
      else: run shopping
  shopping: {optional: true}
  sale: {optional: true, repeat: forever}

actions:
  bid:
    text: FT-7, FT-9. Pay for a free spot. With no coins you may always bid 0.
    in: bidding
    args: {spot: spots where it <= me.coins}
    if: is_free(spot) or me.coins == 0
    do: place_marker(spot, spot)
  lift:
    text: FT-12, FT-17, FT-20. Pick up all of a tile's meeples. This does not claim it.
    in: lifting
    args: {tile: Tile where can_lift(it)}
    do: |
      move tile.meeples to hand
      came_from = none
      here = tile
  drop:
    text: FT-13, FT-14, FT-15. Drop any meeple on an adjacent tile, but not the one you came from.
    in: sowing
    args:
      meeple: hand
      tile: neighbours(here) - [came_from]
    if: can_drop(meeple, tile)
    do: |
      move meeple to tile.meeples
      tribe = meeple
      came_from = here
      here = tile
  build:
    text: FT-23. Each Builder and each Fakir you add earns 1 coin per blue tile in the block.
    in: building
    args: {fakirs: 0..my_fakirs}
    do: |
      spend_fakirs(fakirs)
      earn_wages((gathered + fakirs) * blue_tiles(here))
  kill_on_tile:
    text: FT-24, FT-25. Each Assassin and each Fakir you add gives one step of range.
    in: killing
    args: {fakirs: 0..my_fakirs, tile: in_range(gathered + fakirs), victim: tile.meeples}
    do: |
      spend_fakirs(fakirs)
      kill(victim, tile)
  kill_held:
    text: FT-24. Or kill a Vizier or Elder that an opponent holds.
    in: killing
    args: {opponent: exposed_opponents, victim: opponent.meeples}
    do: kill(victim, none)
  spare:
    text: FT-26. You may skip the kill only if there is no target without Fakirs.
    in: killing
    if: not in_range(gathered) and not exposed_opponents
  buy_one:
    text: FT-30. Pay 3 for one of the first 3 cards.
    in: shopping
    if: here.face == small_market and me.coins >= 3
    args:
      card: card_row[:3]
    do: |
      me.coins -= 3
      move card to me.cards
  buy_two:
    text: FT-30. Pay 6 for two of the first 6 cards, or for the only one left.
    in: shopping
    if: here.face == large_market and me.coins >= 6 and card_row
    args:
      cards: min(2, count(card_row)) from card_row[:6]
    do: |
      me.coins -= 6
      move cards to me.cards
  summon:
    text: FT-31. At a Sacred Place, pay 2 Elders, or an Elder and a Fakir, for a djinn in the row.
    in: shopping
    if: here.face.sacred
    args: {djinn: djinn_row, cost: cost_xx}
    do: |
      pay(cost)
      gain_djinn(djinn)
  sell:
    text: FT-33. Sell a set of different goods.
    in: sale
    args: {cards: 1..9 from distinct(my_goods)}
    do: |
      me.coins += set_prices[count(cards)]
      move cards to discards

effects:
  place_marker:
    text: FT-8, FT-9. A 0 goes in front of earlier ones, but a fourth 0 goes last.
    args: {spot: int, price: int}
    do: |
      me.coins -= price
      first(queue).bid = spot
      if is_free(spot): move first(queue) to track
      else: move first(queue) to back of track
  claim:
    text: FT-19, FT-45. Put a camel on an unowned tile. Your last camel triggers the end.
    args: {tile: Tile}
    if: not tile.camel and me.camels > 0
    do: |
      tile.camel = me
      me.camels -= 1
      if me.camels == 0: last_round = true
  keep:
    text: FT-21. Put a Vizier or Elder in front of you.
    args: {meeple: Meeple}
    do: move meeple to me.meeples
  earn_wages:
    text: FT-23. Take what your Builders earn.
    args: {wages: int}
    do: me.coins += wages
  kill:
    text: FT-24, FT-27. The victim goes to the bag, and a tile that this empties is claimed.
    args: {victim: Meeple, tile: optional Tile}
    do: |
      move victim to bag
      if tile and not tile.meeples: claim(tile)
  place_palm:
    text: FT-28, FT-29. Add a palm to a tile, while any are left.
    args: {tile: Tile}
    if: palms_left > 0
    do: tile.palms += 1
  place_palace:
    text: FT-28, FT-29. Add a palace to a tile, while any are left.
    args: {tile: Tile}
    if: palaces_left > 0
    do: tile.palaces += 1
  gain_djinn:
    text: FT-36. A djinn works from the moment that you gain it.
    args: {djinn: Djinn}
    do: move djinn to me.djinns
  pay:
    text: FT-32. Spent Elders go to the bag.
    args: {cost: Cost}
    do: |
      move cost.elders from me.meeples[elder] to bag
      spend_fakirs(cost.fakirs)
  spend_fakirs:
    text: FT-32. Spent Fakirs are discarded.
    args: {fakirs: int}
    do: move fakirs from me.cards[fakir] to discards
  reward:
    text: FT-44. A djinn's holder gains 1 coin for a deed of their own, and 2 for an opponent's.
    args: {player: Player}
    do: player.coins += 1 if player == me else 2
  refill_rows:
    text: FT-2, FT-34. Fill the rows from the back, to 9 cards and 3 djinns.
    do: |
      move 9 - count(card_row) from deck to back of card_row
      move 3 - count(djinn_row) from djinn_deck to back of djinn_row

values:
  next_marker: max(track by it.bid)                     # of equal bids, the one in front
  opponents: Player - [me]
  exposed_opponents: opponents where it.meeples
  my_tiles: Tile where it.camel == me
  my_goods: me.cards where it != fakir
  my_fakirs: count(me.cards[fakir])
  bare_tiles: Tile where not it.camel and it.palms == 0 and it.palaces == 0
  palms_left: palm_supply - sum(tile.palms for tile in Tile)
  palaces_left: palace_supply - sum(tile.palaces for tile in Tile)
  affordable: Cost where it.elders <= count(me.meeples[elder]) and it.fakirs <= my_fakirs
  cost_x: affordable where it in [elder, fakir]         # the ways to pay a small price
  cost_xx: affordable where it in [two_elders, elder_and_fakir]       # and a large one
  is_free:
    text: FT-7, FT-8. The track has three spots that cost 0, and one at each other price.
    args: {spot: int}
    is: count(track where it.bid == spot) < (3 if spot == 0 else 1)
  blue_tiles:
    text: FT-23. The number of blue tiles in a tile's block.
    args: {tile: Tile}
    is: count([tile] + around(tile) where it.face.blue)
  in_range:
    text: FT-25. The tiles with meeples within so many steps of the final tile, itself included.
    args: {steps: int}
    is: Tile where it.meeples and distance(here, it) <= steps
  set_points:
    text: FT-49. Form the largest set of different goods, again and again.
    args: {cards: list of Card}
    is: |
      if not cards: return 0
      return set_prices[count(distinct(cards))] + set_points(cards - distinct(cards))

  # FT-17 looks at most 5 steps ahead. The shortest loop is a square, 4 steps, and there is room
  # for one everywhere. So with 5 or more meeples and two alike you can always finish: drop one,
  # walk round a square, end on it with the other. Any 6 meeples include two alike. In every
  # other case no later drop can help the last one, and a short walk over the board decides.
  can_finish:
    text: FT-16, FT-17. Whether a walk of this many steps can end on a colour that is carried.
    args:
      carried: list of Meeple
      steps: int
      tile: Tile
      previous: optional Tile
      emptied: optional Tile
    is: |
      if steps >= 5 and count(distinct(carried)) < count(carried): return true
      if steps == 0: return tile != emptied and any(meeple in tile.meeples for meeple in carried)
      return any(can_finish(carried, steps - 1, next, tile, emptied)
                 for next in neighbours(tile) - [previous])
  can_lift:
    args: {tile: Tile}
    is: can_finish(tile.meeples, count(tile.meeples), tile, previous=none, emptied=tile)
  can_drop:
    args: {meeple: Meeple, tile: Tile}
    is: |
      let rest = hand - [meeple]
      if not rest: return meeple in tile.meeples              # FT-16
      if count(rest) == 4 and meeple in rest: return true     # round a square, back to this one
      return can_finish(rest, count(rest), tile, previous=here, emptied=none)

scoring:
  text: FT-47, FT-50. The highest total wins, and a tie is shared.
  lines:
    coins: me.coins
    viziers: count(me.meeples[vizier])
    vizier_lead:
      text: FT-48. Score 10 for each opponent with fewer Viziers.
      is: 10 * count(opponents where count(it.meeples[vizier]) < count(me.meeples[vizier]))
    elders: 2 * count(me.meeples[elder])
    djinns: sum(djinn.points for djinn in me.djinns)
    tiles: sum(tile.face.points for tile in my_tiles)
    palms: 3 * sum(tile.palms for tile in my_tiles)
    palaces: 5 * sum(tile.palaces for tile in my_tiles)
    goods: set_points(my_goods)

invariants:
  nobody_is_in_debt: all(player.coins >= 0 for player in Player)
  camels_are_conserved: |
    all(p.camels + count(Tile where it.camel == p) == starting_camels for p in Player)
  supplies_hold_out: palms_left >= 0 and palaces_left >= 0 and all(p.camels >= 0 for p in Player)
  markers_are_conserved: count(queue) + count(track) == count(Marker)
  rows_never_overfill: count(card_row) <= 9 and count(djinn_row) <= 3
  only_viziers_and_elders_are_kept: |
    all(meeple in [vizier, elder] for player in Player for meeple in player.meeples)

metrics:
  tiles_claimed: count(Tile where it.camel)
  djinns_gained: sum(count(player.djinns) for player in Player)
  meeples_left: sum(count(tile.meeples) for tile in Tile)

components:
  Meeple:
    items: {vizier: 16, elder: 20, merchant: 18, builder: 18, assassin: 18}
  Card:
    items: {ivory: 2, jewels: 2, gold: 2, papyrus: 4, silk: 4, spice: 4,
            fish: 6, wheat: 6, pottery: 6, fakir: 18}
  Face:
    fields: {points: int, blue: bool, sacred: bool}
    items:
      village: {copies: 5, points: 5, blue: true}
      sacred_6: {copies: 4, points: 6, blue: true, sacred: true}
      sacred_10: {points: 10, blue: true, sacred: true}
      sacred_12: {points: 12, blue: true, sacred: true}
      sacred_15: {points: 15, blue: true, sacred: true}
      oasis: {copies: 6, points: 8}
      small_market: {copies: 8, points: 6}
      large_market: {copies: 4, points: 4}
  Tile:
    grid: {columns: 6, rows: 5}
    fields:
      face: slot of Face
      meeples: zone of Meeple
      camel: optional Player
      palms: int
      palaces: int
  Marker:
    fields: {player: Player, bid: int}
    items:
      - {name: "{player}", player: players, copies: markers_each}
  Cost:
    fields: {elders: int, fakirs: int}
    items:
      elder: {elders: 1}
      fakir: {fakirs: 1}
      two_elders: {elders: 2}
      elder_and_fakir: {elders: 1, fakirs: 1}
  Player:
    fields:                                             # FT-5
      coins: {type: int = starting_coins, visible: owner, countable: true}
      cards: {type: zone of Card, visible: owner}
      camels: int = starting_camels
      meeples: zone of Meeple
      djinns: zone of Djinn
      peek: {type: zone of Djinn, visible: owner}       # what Sibittis shows you
  Table:
    fields:
      box: zone of Face
      bag: zone of Meeple
      deck: {type: pile of Card, visible: nobody, refills_from: discards}               # FT-35
      card_row: pile of Card
      discards: zone of Card
      djinn_deck: {type: pile of Djinn, visible: nobody, refills_from: djinn_discards}
      djinn_row: pile of Djinn
      djinn_discards: zone of Djinn
      queue: pile of Marker
      track: pile of Marker
      hand: zone of Meeple                              # the meeples being moved
      here: optional Tile                               # where the move stands; then the final tile
      came_from: optional Tile
      tribe: optional Meeple                            # the last meeple dropped
      gathered: int                                     # how many of it left the final tile
      last_round: bool

  Djinn:
    text: FT-36, FT-38. A paid power works once a turn, and only when it can take effect.
    fields: {points: int}
    active_in: Player.djinns
    items:
      al_amin:
        text: FT-49. Every 2 Fakirs score as one good, the one that you have least of.
        points: 5
        triggers:
          wild_goods:
            modifies: goods
            if: me == owner
            is: |
              let cards = my_goods
              repeat my_fakirs // 2:
                cards += [min(distinct(Card) - [fakir] by count(cards[it]))]
              return set_points(cards)
      anun_nak:
        text: FT-39. Draw 3 meeples onto an empty bare tile. The Elder you pay may be among them.
        points: 8
        actions:
          invoke:
            in: powers
            limit: 1 per turn
            args: {cost: cost_x, tile: bare_tiles where not it.meeples}
            if: bag or cost == elder
            do: |
              pay(cost)
              move 3 from bag to tile.meeples
      baal:
        text: FT-41. Earn whenever someone gains another djinn.
        points: 6
        triggers:
          earn: {after: gain_djinn, if: djinn != this, do: reward(owner)}
      boaz:
        text: Your Viziers and Elders cannot be killed.
        points: 6
        triggers:
          protect:
            modifies: exposed_opponents
            is: result - [owner]
      bouraq:
        text: Put a palace on any Village.
        points: 6
        actions:
          invoke:
            in: powers
            limit: 1 per turn
            args: {cost: cost_x, tile: Tile where it.face == village}
            if: palaces_left > 0
            do: |
              pay(cost)
              place_palace(tile)
      echidna:
        text: Double what your Builders earn, Fakirs included.
        points: 4
        triggers:
          invoke:
            before: earn_wages
            if: me == owner and wages > 0
            limit: 1 per turn
            offer: {cost: cost_xx}
            do: |
              pay(cost)
              wages *= 2
      enki:
        text: Put a palm on any Oasis.
        points: 8
        actions:
          invoke:
            in: powers
            limit: 1 per turn
            args: {cost: cost_x, tile: Tile where it.face == oasis}
            if: palms_left > 0
            do: |
              pay(cost)
              place_palm(tile)
      hagis:
        text: FT-40. A palace that you place goes on another tile of the block instead.
        points: 10
        triggers:
          invoke:
            before: place_palace
            if: me == owner
            limit: 1 per turn
            offer: {cost: cost_x, other: around(tile)}
            do: |
              pay(cost)
              tile = other
      haurvatat:
        text: Your palms score 5.
        points: 8
        triggers:
          score: {modifies: palms, if: me == owner, is: 5 * sum(tile.palms for tile in my_tiles)}
      iblis:
        text: Your Assassins kill a second meeple on the same tile, or of the same opponent.
        points: 8
        triggers:
          invoke:
            before: kill
            if: me == owner and count(place_of(victim)) >= 2
            limit: 1 per turn
            offer:
              cost: cost_x
              second: place_of(victim) - [victim]
            do: |
              pay(cost)
              kill(second, tile)
      jafaar:
        text: Your Viziers score 3.
        points: 6
        triggers:
          score:
            modifies: viziers
            if: me == owner
            is: 3 * count(me.meeples[vizier])
      kandicha:
        text: FT-43. Each meeple that you kill brings a card or coins, or becomes yours.
        points: 6
        triggers:
          loot:
            after: kill
            if: me == owner
            do: |
              if victim == merchant: move 1 from deck to me.cards
              if victim == builder: me.coins += blue_tiles(tile)
              if victim in [vizier, elder]: keep(victim)
      kumarbi:
        text: FT-37. Bid for a spot at a lower price, giving one Fakir for each step down.
        points: 6
        actions:
          invoke:
            in: bidding
            args: {spot: spots where is_free(it), price: spots where it < spot and it <= me.coins}
            if: count(spots where price <= it < spot) <= my_fakirs
            do: |
              spend_fakirs(count(spots where price <= it < spot))
              place_marker(spot, price)
      lamia:
        text: FT-40. A palm that you place goes on another tile of the block instead.
        points: 10
        triggers:
          invoke:
            before: place_palm
            if: me == owner
            limit: 1 per turn
            offer: {cost: cost_x, other: around(tile)}
            do: |
              pay(cost)
              tile = other
      leta:
        text: FT-43. Put your camel on a bare tile with no meeples. The tile does not act.
        points: 4
        actions:
          invoke:
            in: powers
            limit: 1 per turn
            args: {cost: cost_xx, tile: bare_tiles where not it.meeples}
            if: me.camels > 0
            do: |
              pay(cost)
              claim(tile)
      marid:
        text: FT-44. Earn for each meeple dropped on a tile you own.
        points: 6
        triggers:
          earn: {after: drop, if: tile.camel == owner, do: reward(owner)}
      monkir:
        text: Earn for each palace placed.
        points: 6
        triggers:
          earn: {after: place_palace, do: reward(owner)}
      nekir:
        text: FT-42. Earn once whenever Assassins kill.
        points: 6
        triggers:
          earn: {after: kill, limit: 1 per killing, do: reward(owner)}
      shamhat:
        text: Your Elders score 4.
        points: 6
        triggers:
          score:
            modifies: elders
            if: me == owner
            is: 4 * count(me.meeples[elder])
      sibittis:
        text: Look at the top 3 djinns of the pile, gain one and discard the rest.
        points: 4
        actions:
          invoke:
            in: powers
            limit: 1 per turn
            args: {cost: cost_xx}
            if: djinn_deck or djinn_discards
            do: |
              pay(cost)
              move 3 from djinn_deck to me.peek
              choose djinn from me.peek
              gain_djinn(djinn)
              move me.peek to djinn_discards
      sloar:
        text: Pay a Fakir to draw the top resource card.
        points: 8
        actions:
          invoke:
            in: powers
            limit: 1 per turn
            args: {cost: affordable where it == fakir}
            if: deck or discards
            do: |
              pay(cost)
              move 1 from deck to me.cards
      utug:
        text: FT-43. Put your camel on a bare tile with meeples. They stay, and it does not act.
        points: 4
        actions:
          invoke:
            in: powers
            limit: 1 per turn
            args: {cost: cost_xx, tile: bare_tiles where it.meeples}
            if: me.camels > 0
            do: |
              pay(cost)
              claim(tile)
