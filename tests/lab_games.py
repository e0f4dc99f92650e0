"""Small games whose odds can be worked out by hand."""

# Fair at power 0. Each player has two turns, and draws on half of them.
CARDS = """
    playspec: 1
    name: cards
    players: 2..3
    parameters: {power: 0}
    components:
      Card: {items: [dragon, ant, bee, cat, "=1+1", "<script>$x^$"]}
      Player: {items: [dealer], fields: {hand: zone of Card, luck: int}}
      Table: {fields: {deck: pile of Card, turns_taken: int, tips: int}}
    phases:
      main: {steps: [deal, play, close]}
      deal: |
        move Card to deck
        shuffle deck
        for player in players: player.luck = roll(20)
      play: {turns: players, until: turns_taken == 2 * count(players)}
      close: |
        tips = roll(1000)
        if roll(4) == 1: end game
    actions:
      draw:
        in: play
        do: |
          move 1 from deck to me.hand
          turns_taken += 1
      rest: {in: play, do: turns_taken += 1}
    triggers:
      tip: {after: draw, do: tips += 1}
      opening: {after: deal, owner: dealer, do: tips += 1}
    scoring:
      lines:
        luck: me.luck
        cards: power * count(me.hand[dragon])
    metrics:
      huge: 2000000000 + tips
"""

# About one game in five divides by zero.
FAULTY = """
    playspec: 1
    name: faulty
    players: 2
    parameters: {least: 1}
    components: {Table: {fields: {n: int, taken: int}}}
    phases: {main: {turns: players, until: taken == 2}}
    actions:
      divide:
        in: main
        do: |
          taken += 1
          n = 1 // (roll(10) - least)
"""
