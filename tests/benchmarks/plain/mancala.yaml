playspec: 1
name: mancala
text: Kalah, with six pits a side and four seeds in each.
players: 2

components:
  Pit:
    ring: 0..13
    fields: {seeds: int = 4}
  Player:
    fields: {store: optional Pit, pits: list of Pit}
    items:
      p1: {store: 7, pits: [1, 2, 3, 4, 5, 6]}
      p2: {store: 0, pits: [8, 9, 10, 11, 12, 13]}
  Table:
    fields: {mover: Player = p1}

phases:
  main: {steps: [setup, play]}
  setup: |
    for player in players: player.store.seeds = 0
  play:
    turns: mover
    until: any(all(pit.seeds == 0 for pit in player.pits) for player in players)

actions:
  sow:
    in: play
    args: {pit: me.pits where it.seeds > 0}
    do: |
      let in_hand = pit.seeds
      pit.seeds = 0
      let here = pit
      while in_hand > 0:
        here = here + 1
        if here != (me + 1).store:
          here.seeds += 1
          in_hand -= 1
      if here in me.pits and here.seeds == 1:
        let across = first(Pit where it.number == 14 - here.number)
        if across.seeds > 0:
          me.store.seeds += across.seeds + 1
          across.seeds = 0
          here.seeds = 0
      if here != me.store: mover = me + 1

scoring:
  lines:
    gathered: me.store.seeds + sum(pit.seeds for pit in me.pits)
