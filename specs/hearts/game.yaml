playspec: 1
name: hearts
text: One hand of Hearts. Avoid taking hearts and the queen of spades, or else take them all.
players: 4
include: [layout.yaml]

components:
  Suit: {items: [C, D, H, S]}
  Rank: {items: [2, 3, 4, 5, 6, 7, 8, 9, T, J, Q, K, A]}
  Card:
    fields: {rank: Rank, suit: Suit}
    items:
      - {name: "{rank}{suit}", rank: Rank, suit: Suit}
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      passed: {type: zone of Card, visible: owner}
      played: slot of Card
      taken: zone of Card
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      offset: {type: 0..3, text: "Cards are passed this many seats to the left."}
      leader: Player = p1
      led: {type: optional Suit, resets: trick}
      broken: {type: bool, text: Hearts may be led.}

phases:
  main:
    steps: [deal, passing, receiving, tricks]
  deal:
    text: Roll for the direction of the pass, and deal out the deck.
    do: |
      offset = roll(4) - 1
      move Card to deck
      shuffle deck
      for player in players: move 13 from deck to player.hand
  passing:
    prompt: Pick three cards to pass to {passes_to}.
    together: players
    if: offset != 0
  receiving:
    text: Pick up the cards that were passed to you. Whoever then holds the two of clubs leads.
    do: |
      for player in players: move player.passed to (player + offset).hand
      leader = owner_of("2C")
  tricks:
    steps: [trick, collecting]
    until: not leader.hand
  trick:
    prompt: Play a lit card. The highest of the suit led takes the trick; avoid hearts and Q♠.
    turns: clockwise(leader)
  collecting:
    text: The highest card of the suit that was led takes the trick, and its player leads next.
    do: |
      leader = max((players where it.played.suit == led) by it.played.rank)
      for player in players: move player.played to leader.taken

actions:
  give:
    text: Pass three cards, face down.
    in: passing
    args: {cards: 3 from me.hand}
    do: move cards to me.passed
  play:
    text: Play a card to the trick. A heart or the queen of spades breaks hearts.
    in: trick
    args: {card: follows if led else leads}
    do: |
      move card to me.played
      led = led or card.suit
      if card.suit == H or card == QS: broken = true

values:
  is_first_trick: count(me.hand) == 13
  leads:
    text: The two of clubs opens. Lead no heart until they are broken, if you have anything else.
    is: |
      if is_first_trick: return me.hand where it == "2C"
      if broken: return me.hand
      return (me.hand where it.suit != H) or me.hand
  follows:
    text: Follow suit if you can. On the first trick, throw no points if you have anything else.
    is: (me.hand where it.suit == led) or discards
  discards: |
    if not is_first_trick: return me.hand
    return (me.hand where it.suit != H and it != QS) or me.hand
  points:
    text: A heart is 1 point, and the queen of spades is 13.
    args: {player: Player}
    is: count(player.taken where it.suit == H) + 13 * (QS in player.taken)

scoring:
  lines:
    avoided:
      text: Score 26 less your points. Whoever takes all 26 gives them to each of the others.
      is: points(me) if any(points(player) == 26 for player in players) else 26 - points(me)

invariants:
  whole_tricks_are_taken: all(count(player.taken) % 4 == 0 for player in players)
