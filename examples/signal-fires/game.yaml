playspec: 1
name: signal-fires
players: 2..3
text: Build three beacons together, from logs that everyone can see but the one who holds them.

parameters:
  hand_size: {is: 3, range: 1.., text: Each player's cards.}
  most_shouts: {is: 5, range: 0.., text: The hints that may be stored up.}
  fatal_slips: {is: 3, range: 1.., text: The wrong card that puts the fires out.}

components:
  Wood:
    items: [ash, oak, pine]
    fields: {height: 0..4}
  Log:
    fields: {wood: Wood, size: int}
    items:
      - {name: "{wood}{size}", wood: Wood, size: 1..4, copies: 2}
  Player:
    fields:
      hand: {type: pile of Log, visible: others}
      stacked: {type: zone of Log, text: The logs that you have added to the beacons.}
  Table:
    fields:
      woodpile: {type: pile of Log, visible: nobody}
      burnt: zone of Log
      shouts: int = most_shouts
      slips: int

phases:
  main: {steps: [setup, building]}
  setup: |
    move Log to woodpile
    shuffle woodpile
    for player in players: move hand_size from woodpile to player.hand
  building:
    turns: players
    skip_if: not me.hand
    until: all(wood.height == 4 for wood in Wood) or not any(player.hand for player in players)

actions:
  stack:
    text: Put a log on the beacon of its wood. Unless it is the next size up, it slips and is burnt.
    in: building
    args: {piece: me.hand}
    do: |
      if piece.size == piece.wood.height + 1:
        move piece to me.stacked
        piece.wood.height += 1
      else:
        move piece to burnt
        slips += 1
        if slips == fatal_slips: lose players "The fires are out."
      move 1 from woodpile to me.hand
  burn:
    text: Give up a log, and win back a shout.
    in: building
    args: {piece: me.hand}
    do: |
      move piece to burnt
      shouts = min(shouts + 1, most_shouts)
      move 1 from woodpile to me.hand
  shout_wood:
    text: Tell another player which of their logs are of one wood.
    in: building
    args: {friend: "players - [me] where it.hand", wood: Wood}
    if: shouts > 0
    do: |
      shouts -= 1
      reveal (piece.wood == wood for piece in friend.hand)
  shout_size:
    text: Tell another player which of their logs are of one size.
    in: building
    args: {friend: "players - [me] where it.hand", size: 1..4}
    if: shouts > 0
    do: |
      shouts -= 1
      reveal (piece.size == size for piece in friend.hand)

scoring:
  teams: 1
  lines:
    logs: count(me.stacked)
