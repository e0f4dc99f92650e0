playspec: 1
scenario: A slow card is judged against the new top card (example 3)
game: seven-ate-nine
players: 3
start: playing
given:
  centre: [5±1]
  p1.hand: [6±1]
  p2.hand: [6±2]
  p3.hand: [4±1]
steps:
  - {at: 800, move: p2 play 6±2 6}
  - {at: 830, refused: p1 play 6±1 6}
  - {at: 860, move: p3 play 4±1 4}
  - expect:
      centre: [4±1, 6±2, 5±1]
      p1.hand: [6±1]
