# The djinns: gaining one, paying for a power, and all 22 cards.

phases:
  powers:
    text: FT-37. Use any of your djinns' free powers.
    prompt: You may use the power of a djinn of yours, or pass.
    optional: true
    repeat: forever

effects:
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
  reward:
    text: FT-44. A djinn's holder gains 1 coin for a deed of their own, and 2 for an opponent's.
    args: {player: Player}
    do: player.coins += 1 if player == me else 2

values:
  affordable: Cost where it.elders <= count(me.meeples[elder]) and it.fakirs <= my_fakirs
  cost_x: affordable where it in [elder, fakir]         # the ways to pay a small price
  cost_xx: affordable where it in [two_elders, elder_and_fakir]       # and a large one
  bare_tiles: Tile where not it.camel and it.palms == 0 and it.palaces == 0

components:
  Cost:
    fields: {elders: int, fakirs: int}
    items:
      elder: {elders: 1}
      fakir: {fakirs: 1}
      two_elders: {elders: 2}
      elder_and_fakir: {elders: 1, fakirs: 1}
  Djinn:
    text: >-
      FT-36, FT-38. A paid power works once a turn, and only when it can take effect. E/F is an
      Elder or a Fakir, and E+E/F is an Elder more.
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
        text: FT-41. Earn 1 coin when you gain another djinn, and 2 when an opponent gains one.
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
        text: FT-44. Earn 1 coin for each meeple that you drop on a tile you own; 2 if an opponent does.
        points: 6
        triggers:
          earn: {after: drop, if: tile.camel == owner, do: reward(owner)}
      monkir:
        text: Earn 1 coin for each palace that you place, and 2 for an opponent's.
        points: 6
        triggers:
          earn: {after: place_palace, do: reward(owner)}
      nekir:
        text: FT-42. Earn 1 coin when your Assassins kill, and 2 when an opponent's do.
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
