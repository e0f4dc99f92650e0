# How the tables draw the game. Nothing here changes a rule.
layout:
  title: Five Tribes
  components:
    Tile: {title: The Sultanate}
    Marker: {title: Turn markers, look_of: player, caption: ""}
    Face:
      title: Tiles
      caption: ""
      items:                          # Builders earn from the blue tiles, which are marked ≈
        village: {label: village 5, icon: ≈, colour: blue, text: Put a palace here.}
        sacred_6: {label: sacred 6, icon: ≈, colour: blue, text: You may gain a djinn.}
        sacred_10: {label: sacred 10, icon: ≈, colour: blue, text: You may gain a djinn.}
        sacred_12: {label: sacred 12, icon: ≈, colour: blue, text: You may gain a djinn.}
        sacred_15: {label: sacred 15, icon: ≈, colour: blue, text: You may gain a djinn.}
        oasis: {label: oasis 8, colour: sand, text: Put a palm here.}
        small_market: {label: market 6, colour: brown, text: You may buy one card for 3.}
        large_market: {label: bazaar 4, colour: brown, text: You may buy two cards for 6.}
    Meeple:
      items:
        vizier: {icon: V, colour: yellow, text: Keep them. The most viziers score extra.}
        elder: {icon: E, colour: white, text: "Keep them, to score or to pay for djinns."}
        merchant: {icon: M, colour: green, text: Each takes a card from the front of the row.}
        builder: {icon: B, colour: blue, text: Each earns a coin for each blue tile in the block.}
        assassin: {icon: A, colour: red, text: "Kill one meeple, a step away for each."}
    Card:
      title: Goods and Fakirs
      colour: sand
      items:
        ivory: {colour: yellow}
        jewels: {colour: yellow}
        gold: {colour: yellow}
        papyrus: {colour: teal}
        silk: {colour: teal}
        spice: {colour: teal}
        fakir: {colour: purple}
    Djinn:
      colour: pink
      items:                          # a power's price, in Elders and Fakirs
        anun_nak: {caption: "✦{points} pay E/F"}
        bouraq: {caption: "✦{points} pay E/F"}
        echidna: {caption: "✦{points} pay E+E/F"}
        enki: {caption: "✦{points} pay E/F"}
        hagis: {caption: "✦{points} pay E/F"}
        iblis: {caption: "✦{points} pay E/F"}
        lamia: {caption: "✦{points} pay E/F"}
        leta: {caption: "✦{points} pay E+E/F"}
        sibittis: {caption: "✦{points} pay E+E/F"}
        utug: {caption: "✦{points} pay E+E/F"}
  fields:
    Djinn.points: {icon: ✦}
    Tile.face: {display: ground}
    Tile.camel: {icon: ♞}
    Tile.palms: {icon: ♣, colour: green}
    Tile.palaces: {icon: ♜, colour: yellow}
    Player.coins: {colour: yellow}
    Player.camels: {icon: ♞}
    Player.meeples: {display: icons}
    Player.djinns: {display: cards}
    Player.peek: {display: cards}
    box: {display: hidden}
    bag: {display: count}
    deck: {display: count}
    discards: {display: count}
    card_row: {label: market}
    djinn_deck: {display: count}
    djinn_row: {label: djinns on offer, display: cards}
    djinn_discards: {display: count}
    Marker.bid: {display: hidden}
    Player.bids:
      is: marker.bid for marker in sorted(track by -it.bid) where it.player == me
    queue: {label: next to bid, logged: false}
    track: {display: hidden}
    next_to_play: {is: sorted(track by -it.bid)}
    hand: {label: the handful}
    here: {label: last tile, icon: ◉, colour: white, logged: false}
    came_from: {icon: ○, colour: grey, logged: false}
    tribe: {label: last dropped, logged: false}
    gathered: {display: hidden}
    last_round: {colour: red}
  actions:
    lift: {label: lift from}
    build: {label: "collect wages, adding"}
    kill_on_tile: {label: kill on a tile}
    kill_held: {label: kill a rival's meeple}
    spare: {label: kill nobody}
    buy_one: {label: buy one card}
    buy_two: {label: buy two cards}
    invoke: {label: use the power of}
    summon: {label: buy the djinn}
