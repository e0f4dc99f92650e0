playspec: 1
scenario: SC-1, SC-2, SC-3. One card is turned up, the rest are dealt, and anyone may start
steps:
  - expect:
      count(centre): 1
      any(p1.pile[n] < p1.pile[n + 1] for n in 0..15): true     # shuffled: neither falling
      any(p1.pile[n] > p1.pile[n + 1] for n in 0..15): true     # nor rising
      banned_ring: 0
      count(players where count(it.pile) == {share} and not it.hand): "{players}"
    legal: "{moves}"
cases:
  - {players: 2, share: 36, moves: [p1 draw, p2 draw]}
  - {players: 3, share: 24, moves: [p1 draw, p2 draw, p3 draw]}
  - {players: 4, share: 18, moves: [p1 draw, p2 draw, p3 draw, p4 draw]}
---
playspec: 1
scenario: The deck has three of each order of the colours, and a fourth BGPY
players: 2
start: playing
steps:
  - expect:
      count(Card where colour_of(it, 1) == colour) for colour in Colour: [19, 18, 18, 18]
      count(Card where colour_of(it, 4) == colour) for colour in Colour: [18, 18, 18, 19]
      count(Card[BGPY]): 4
---
playspec: 1
scenario: SC-4. A draw takes your top card, and only you see it
players: 2
start: playing
given: {p1.pile: [BGPY, GBPY, PBGY]}
steps:
  - move: p1 draw
    sees:
      p1: {p1.hand: [BGPY], p1.pile: ["?", "?"]}
      p2: {p1.hand: ["?"], p1.pile: ["?", "?"]}
---
playspec: 1
scenario: SC-5. You may draw with a card that matches, and play several in a row
players: 2
start: playing
given: {centre: [GBYP], p1.hand: [PBGY, PYBG]}
steps:
  - allowed: p1 draw
  - move: [p1 play PBGY 2 blue, p1 play PYBG 1 pink]
    expect: {centre: [PYBG, PBGY, GBYP]}
---
playspec: 1
scenario: SC-6, SC-8. Each call replaces the ban (example 1)
players: 2
start: playing
given: {centre: [GBYP], p1.hand: [PBGY, GBYP, YPBG], p2.hand: [PYBG, YBPG]}
steps:
  - move: p1 play PBGY 2 blue
    sees:
      p2: {banned_colour: blue, banned_ring: 2}
  - move: p2 play PYBG 1 pink
    expect: {top: PYBG, banned_colour: pink, banned_ring: 1}
  - allowed: p2 play YBPG 4 green       # it has blue on ring 2
    refused: p1 play GBYP 2 blue        # no longer banned, but no match
---
playspec: 1
scenario: SC-7, SC-13. A card with the banned ring is refused on any ring (example 2)
players: 2
start: playing
given: {centre: [PBGY], banned_ring: 2, banned_colour: blue, p1.hand: [PBYG, PGYB]}
steps:
  - refused: [p1 play PBYG 1 pink, p1 play PBYG 2 blue, p1 play PBYG 1 green]
    allowed: p1 play PGYB 1 pink
---
playspec: 1
scenario: SC-6, SC-7. A ban cuts the playable cards from 15 to 9 (example 3)
players: 2
start: playing
given:
  centre: [BGPY]
  p1.hand: [BGPY, BGYP, BPGY, BPYG, BYGP, BYPG, GBPY, GBYP, GPBY, GPYB, GYBP, GYPB,
            PBGY, PBYG, PGBY, PGYB, PYBG, PYGB, YBGP, YBPG, YGBP, YGPB, YPBG, YPGB]
steps:
  - expect:
      count(p1.hand where playable(it)): 15
  - given: {banned_ring: 1, banned_colour: blue}
    expect:
      p1.hand where playable(it):
        [GBPY, GPBY, GYPB, PBGY, PGBY, PGYB, YBPG, YGBP, YGPB]
---
playspec: 1
scenario: SC-9. Of two rings that match you call one, and only that is banned
players: 2
start: playing
given: {centre: [BGPY], p1.hand: [BGYP], p2.hand: [BYPG, PGBY]}
steps:
  - move: p1 play BGYP {call}
  - {allowed: "p2 play {free}", refused: "p2 play {banned}"}
cases:
  - {call: 1 blue, free: PGBY 2 green, banned: BYPG 1 blue}
  - {call: 2 green, free: BYPG 1 blue, banned: PGBY 2 green}
---
playspec: 1
scenario: SC-10. You cannot draw from an empty pile, or play a card that is not in your hand
players: 2
start: playing
given: {centre: [BGPY], p1.pile: [], p1.hand: [GBYP], p2.hand: [BPYG], p2.pile: [BYGP]}
steps:
  - refused: [p1 draw, p1 play BPYG 1 blue, p2 play BYGP 1 blue]
    allowed: p2 play BPYG 1 blue
---
playspec: 1
scenario: SC-11. The card that arrives second stays in the hand (example 5)
players: 2
start: playing
given: {centre: [BGPY], p1.hand: [BPYG], p2.hand: [YGBP]}
steps:
  - {at: 700, allowed: p2 play YGBP 2 green, move: p1 play BPYG 1 blue}
  - at: 720
    refused: p2 play YGBP 2 green
    expect: {top: BPYG, banned_colour: blue, banned_ring: 1, p2.hand: [YGBP]}
---
playspec: 1
scenario: SC-12. A slow play that is still good is accepted, even at the same time
players: 2
start: playing
given: {centre: [BGPY], p1.hand: [BGYP], p2.hand: [YGBP]}
steps:
  - {at: 700, move: p1 play BGYP 1 blue}
  - at: 700
    move: p2 play YGBP 2 green
    expect: {centre: [YGBP, BGYP, BGPY]}
---
playspec: 1
scenario: SC-13, SC-14, SC-15. A wrong ring is refused; a wrong colour buries the card (example 4)
players: 2
start: playing
given:
  centre: [BGPY]
  p1.hand: [YGBP, GBYP, GPYB, GYBP]
  p1.pile: [PBGY, PBYG, PGBY, PGYB, PYBG, PYGB, YBGP, YBPG, YGPB, YPBG]
steps:
  - refused: [p1 play YGBP 3 blue, p1 play YGBP 3 pink]
  - move: p1 play YGBP 2 yellow
    expect: {p1.hand: [GBYP, GPYB, GYBP], centre: [BGPY], banned_ring: 0}
    sees:
      p2: {p1.pile: ["?", "?", "?", "?", "?", "?", "?", "?", "?", "?", YGBP]}
---
playspec: 1
scenario: SC-15. A mistake leaves the ban as it was
players: 2
start: playing
given: {centre: [BGPY], banned_ring: 1, banned_colour: blue, p1.hand: [YGBP]}
steps:
  - move: p1 play YGBP 2 pink
    expect: {last(p1.pile): YGBP, banned_ring: 1, banned_colour: blue}
